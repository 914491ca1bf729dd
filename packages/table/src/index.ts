export type { TableOptions } from './options.ts';
export type { TableChange } from './rows.ts';
export { Table, type TableKey } from './table.ts';
