import { readFileSync, statSync } from 'node:fs';
import dotProperties from 'dot-properties';
import { type Failure, misuse, reasonOf } from '../failure.ts';
import { encodingOf } from '../records/text.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** A properties file or a store that it names. Throws an error whose reason follows "Cannot read the file:". */
export function readSmallFile(path: string): Buffer {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error('it is a directory');
  if (stats.size > MAX_FILE_BYTES) throw new Error('it is far too large');
  return readFileSync(path);
}

export function textOf(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** A Java properties file, which notes the keys that were asked for. Its values may be secrets: no error quotes one. */
export class Properties {
  readonly path: string;
  readonly #values: Map<string, string>;
  readonly #used = new Set<string>();

  /** With `values`, it stands for settings that are nested in the file, and reads nothing. */
  constructor(path: string, values?: Map<string, string>) {
    this.path = path;
    this.#values = values ?? new Map();
    if (values) return;
    let text: string;
    try {
      text = textOf(readSmallFile(path));
    } catch (error) {
      // It may be a setting given in place of a file, as to Kafka's own tools.
      if (path.includes('='))
        throw misuse(
          '--config takes the path of a client.properties file.',
          "For a new topic's configs, use --set.",
        );
      throw misuse(`Cannot read the --config file "${path}": ${reasonOf(error)}.`);
    }
    if (text.includes('\0')) throw this.fault('It is not a text file. Save it as UTF-8.');
    // The parser misses a CRLF that follows a backslash in some places.
    for (const line of dotProperties.parseLines(text.replace(/\r\n?/g, '\n'))) {
      const [key, value] = typeof line === 'string' ? [] : line;
      // Kafka trims every value.
      if (key !== undefined && value !== undefined) this.#values.set(key, value.trim());
    }
    if (this.keys().length === 0) throw this.fault('It has no settings such as bootstrap.servers=host:9092.');
  }

  /** Those that look like Kafka's. Another may be a piece of a secret whose line was broken. */
  keys(): string[] {
    return [...this.#values.keys()].filter((key) => key === 'acks' || /^[a-z]+(\.[a-z\d]+)+$/.test(key));
  }

  unused(): string[] {
    return this.keys().filter((key) => !this.#used.has(key));
  }

  /** Whether the key is there with nothing after it. */
  isEmpty(key: string): boolean {
    return this.#values.get(key) === '';
  }

  /** The key's value, without noting that it was used. */
  peek(key: string): string | undefined {
    return this.#values.get(key);
  }

  /** The value of the first of these keys that has one. */
  get(...keys: string[]): string | undefined {
    for (const key of keys) this.#used.add(key);
    const key = keys.find((each) => this.#values.get(each));
    const value = key && this.#values.get(key);
    if (!value) return undefined;
    if (value.includes('\ufffd')) throw this.fault(`${key} is not valid UTF-8. Save the file as UTF-8.`);
    if (/\{\{ ?[A-Z_]+ ?\}\}/.test(value))
      throw this.fault(`${key} still holds a {{ PLACEHOLDER }}. Put the real value in its place.`);
    if (this.#values.get('config.providers') && /\$\{[^}]*:[^}]*\}/.test(value))
      throw this.fault(
        `${key} refers to one of the config.providers, which are not supported. Put the value itself in the file.`,
      );
    return value;
  }

  /** In capitals, as Java compares them. */
  choice<T extends string>(keys: string[], choices: readonly T[]): T | undefined {
    const value = this.get(...keys)?.toUpperCase();
    const chosen = choices.find((choice) => choice === value);
    if (value === undefined || chosen) return chosen;
    throw this.fault(
      `${keys[0]} must be one of ${choices.join(', ')}, with no quotes or comment on its line.`,
    );
  }

  fault(problem: string, ...hints: string[]): Failure {
    return misuse(`${this.path}: ${problem}`, ...hints);
  }
}
