import { isUint8Array } from 'node:util/types';
import { messageOf } from '@x/protocol';
import type Avsc from 'avsc';
import { compiling } from '../errors.ts';
import type { AvroOptions } from '../options.ts';
import type { Dependency } from '../rest/client.ts';
import { describeMismatch } from './avro-check.ts';
import { AvroCursor } from './avro-cursor.ts';
import type { Decoder } from './avro-resolution.ts';
import { type AvroType, type Purpose, parseAvro } from './avro-types.ts';
import type { Encode, Format, LoadModule, OwnSchema, Reader, Writer } from './format.ts';
import { parseJson, schemaText } from './json-text.ts';

export class AvroFormat implements Format {
  readonly schemaType = 'AVRO';
  readonly own: OwnSchema | undefined;
  readonly #avsc: typeof Avsc;
  readonly #options: AvroOptions;
  readonly #ownText: string | undefined;

  constructor(load: LoadModule, schema: string | object | undefined, options: AvroOptions) {
    this.#avsc = load('avsc');
    this.#options = options;
    if (schema === undefined) return;
    const { references = [] } = options;
    const given = compiling('The Avro schema', () => schemaText(schema));
    // A primitive type may be given by its bare name.
    const text = /^[\w.]+$/.test(given) ? JSON.stringify(given) : given;
    this.#ownText = text;
    this.own = compiling('The Avro schema', () => ({
      recordName: fullName(parseJson(text)),
      references,
      encode: references.length === 0 ? this.writer(text, []).encode : undefined,
      source: () => ({ schemaType: 'AVRO', schema: text, references }),
    }));
  }

  reader(schema: string, dependencies: readonly Dependency[], ofOwn: readonly Dependency[]): Reader {
    const written = this.#parse(schema, dependencies, 'decode');
    const own = this.#ownText === undefined ? undefined : this.#parse(this.#ownText, ofOwn, 'resolve');
    const decoder = own ? resolve(own, written) : written;
    // Confluent's serializers write the schema "bytes" as it is, with no length before it.
    if (written.typeName === 'bytes') {
      const convert = (bytes: Buffer) => (own?.typeName === 'string' ? bytes.toString() : bytes);
      return { read: (frame, start, data) => convert(data ?? frame.subarray(start)) };
    }
    return {
      read(frame, start, data) {
        const cursor = data ? new AvroCursor(data, 0) : new AvroCursor(frame, start);
        const value = decoder._read(cursor);
        if (cursor.pos < cursor.buf.length) throw new Error('bytes are left over after its last field');
        return value;
      },
    };
  }

  writer(schema: string, dependencies: readonly Dependency[]): Writer {
    return { encode: encoderOf(this.#parse(schema, dependencies, 'encode')) };
  }

  #parse(schema: string, dependencies: readonly Dependency[], purpose: Purpose): AvroType {
    return parseAvro(this.#avsc, schema, dependencies, this.#options, purpose);
  }
}

/** Avro's schema resolution: it fills in defaults, drops unknown fields, and follows aliases and promotions. */
function resolve(reader: AvroType, writer: AvroType): Decoder {
  try {
    return reader.createResolver(writer, { ignoreNamespaces: true }) as Decoder;
  } catch (cause) {
    throw new Error(`the serde's own schema cannot read it: ${messageOf(cause)}`, { cause });
  }
}

function encoderOf(type: AvroType): Encode {
  return (value) => {
    if (type.typeName === 'bytes' && isUint8Array(value)) return Buffer.from(value);
    try {
      return type.toBuffer(value);
    } catch (cause) {
      throw new Error(describeMismatch(type, value), { cause });
    }
  };
}

function fullName(schema: unknown): string | undefined {
  const { name, namespace } = Object(schema);
  if (typeof name !== 'string') return undefined;
  return namespace && !name.includes('.') ? `${namespace}.${name}` : name;
}
