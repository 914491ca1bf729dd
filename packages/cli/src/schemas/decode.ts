import { type ConsumerRecord, KafkaError, type SerdeContext } from '@x/protocol';
import { explain, Failure, interrupted, reasonOf } from '../failure.ts';
import type { Decoded, PrintedRecord } from '../records/json-lines.ts';
import { printableJsonText } from '../terminal/escape.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../terminal/words.ts';
import type { Format, Read } from './format.ts';
import { formatOf } from './format-of.ts';
import { Registry } from './registry.ts';
import { frameOf } from './wire.ts';

const MAX_SCHEMAS = 10_000;
const MAX_WARNINGS = 10;

/** Turns the keys and values of one topic into JSON, each by the schema that it names. */
export class Decoder {
  readonly #registry: Registry;
  readonly #terminal: Terminal;
  readonly #onUndecodable: 'warn' | 'stop';
  readonly #readers = new Map<Format, Read>();
  /** By the schema's path. Undefined is a schema that the registry does not have. */
  readonly #schemas = new Map<string, Read | undefined>();
  /** Why a record that is about to be printed could not be decoded. */
  readonly #faults = new WeakMap<Decoded, string>();
  #keysHaveSchema: boolean | undefined;
  #undecodable = 0;

  /** A record that cannot be decoded is either printed as it is, with a warning, or ends the reading. */
  constructor(address: string, terminal: Terminal, onUndecodable: 'warn' | 'stop') {
    this.#registry = new Registry(address, terminal);
    this.#terminal = terminal;
    this.#onUndecodable = onUndecodable;
  }

  /** With a `failure`, the records are those before the one that failed. */
  async decode(given: readonly ConsumerRecord[]): Promise<{ records: PrintedRecord[]; failure?: Failure }> {
    const records: PrintedRecord[] = [];
    const { signal } = this.#terminal;
    try {
      for (const record of given) records.push(await this.#decodeRecord(record));
      return { records };
    } catch (error) {
      return { records, failure: signal.aborted ? interrupted(signal) : explain(error) };
    }
  }

  /** Warns of those that could not be decoded. */
  notePrinted(records: readonly PrintedRecord[]): void {
    for (const { decoded } of records) {
      const fault = decoded && this.#faults.get(decoded);
      if (fault && ++this.#undecodable <= MAX_WARNINGS) this.#terminal.warn(fault);
    }
  }

  /** A script must not take undecoded records for JSON, so they fail the command at its end. */
  finish(): void {
    if (this.#undecodable > 0)
      throw new Failure(
        `${counted(this.#undecodable, 'record')} could not be decoded, and came out as raw bytes.`,
      );
  }

  async #decodeRecord(record: ConsumerRecord): Promise<PrintedRecord> {
    const { topic, partition, offset, timestamp, leaderEpoch, key, value, headers } = record;
    const decoded: Decoded = {};
    for (const field of ['key', 'value'] as const) {
      const bytes = record[field];
      const context = { topic, field, headers: [...headers] };
      if (!bytes || (field === 'key' && !(await this.#isEncodedKey(bytes, context)))) continue;
      const result = await this.#decodeField(bytes, context);
      decoded[field] = 'json' in result && result.json;
      if ('json' in result) continue;
      const fault = `The ${field} at partition ${partition}, offset ${offset} cannot be decoded: ${result.reason}.`;
      if (this.#onUndecodable === 'stop')
        throw new Failure(fault, [
          'The group has not passed it. Without --group, such a record is printed as it is.',
        ]);
      this.#faults.set(decoded, fault);
    }
    return { topic, partition, offset, timestamp, leaderEpoch, key, value, headers, decoded };
  }

  /** Most keys are plain, and a binary integer begins with a zero as a schema's id does. So the subject decides. */
  async #isEncodedKey(bytes: Buffer, context: SerdeContext): Promise<boolean> {
    const frame = frameOf(bytes, context);
    if (!frame) return false;
    this.#keysHaveSchema ??= (await this.#registry.version(`${context.topic}-key`, 'latest')) !== undefined;
    return this.#keysHaveSchema || frame.start === 0;
  }

  /** Gives a `reason` where the record is at fault, and throws where the registry or the installation is. */
  async #decodeField(bytes: Buffer, context: SerdeContext): Promise<{ json: string } | { reason: string }> {
    const path = frameOf(bytes, context)?.path;
    if (path === undefined) return { reason: 'it names no schema' };
    const read = await this.#readerOf(path);
    if (!read)
      return { reason: `the registry ${this.#registry.url} has no schema ${path.split('/').at(-1)}` };
    try {
      return { json: printableJsonText(await read(bytes, context)) };
    } catch (error) {
      if (error instanceof KafkaError && error.retriable) throw error;
      if (error instanceof SyntaxError) return { reason: 'it is not JSON' };
      return { reason: reasonOf(error).replace(/^Cannot deserialize .*?: |\.$/g, '') };
    }
  }

  async #readerOf(path: string): Promise<Read | undefined> {
    if (this.#schemas.has(path)) return this.#schemas.get(path);
    const schema = await this.#registry.find(path);
    const format = schema && (await formatOf(schema));
    if (format && !this.#readers.has(format)) this.#readers.set(format, await format.reader(this.#registry));
    const read = format && this.#readers.get(format);
    if (this.#schemas.size === MAX_SCHEMAS) this.#schemas.clear();
    this.#schemas.set(path, read);
    return read;
  }
}
