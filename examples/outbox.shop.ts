// The application's half of outbox.ts. It saves each order together with its event, and never talks to Kafka.
import { DatabaseSync } from 'node:sqlite';

export interface Order {
  id: number;
  customer: string;
  item: string;
}

export function openShop(file: string): DatabaseSync {
  const database = new DatabaseSync(file, { timeout: 10_000 });
  // Without AUTOINCREMENT, SQLite would reuse the ids of deleted rows, and readers would take new events for repeats.
  database.exec(`
    CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, item TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, value TEXT NOT NULL);
  `);
  return database;
}

/** Saves both the order and its event, or neither. */
export function placeOrder(database: DatabaseSync, order: Order): void {
  const { id, customer, item } = order;
  database.exec('BEGIN IMMEDIATE');
  try {
    database.prepare('INSERT INTO outbox (key, value) VALUES (?, ?)').run(customer, JSON.stringify(order));
    database.prepare('INSERT INTO orders VALUES (?, ?, ?)').run(id, customer, item);
    database.exec('COMMIT');
  } finally {
    if (database.isTransaction) database.exec('ROLLBACK');
  }
}
