import type { Serde, SerdeContext } from './contracts/record.ts';
import { KafkaError, messageOf } from './errors/kafka-error.ts';
import { andThen, describeIssues, type StandardSchema } from './json/schema.ts';
import { hasExtraMembers, strip } from './json/strip.ts';
import { parseJson, stringifyJson } from './json/text.ts';

const bytes: Serde<Buffer, Uint8Array | string> = {
  serialize: (value) => value,
  deserialize: (value) => value,
};

const string: Serde<string> = {
  serialize(value, context) {
    if (typeof value !== 'string')
      throw unwritable(context, `serde.string takes a string, not ${kindOf(value)}`);
    return value;
  },
  deserialize: (bytes) => bytes.toString(),
};

const int32: Serde<number> = {
  serialize(value, context) {
    if (typeof value !== 'number' || (value | 0) !== value) {
      throw unwritable(
        context,
        `serde.int32 takes a whole number from -2^31 to 2^31 - 1, not ${kindOf(value)}`,
      );
    }
    const bytes = Buffer.allocUnsafe(4);
    bytes.writeInt32BE(value);
    return bytes;
  },
  deserialize: (bytes, context) => sized(bytes, 4, context).readInt32BE(),
};

const int64: Serde<bigint> = {
  serialize(value, context) {
    if (typeof value !== 'bigint' || BigInt.asIntN(64, value) !== value) {
      throw unwritable(context, `serde.int64 takes a bigint from -2^63 to 2^63 - 1, not ${kindOf(value)}`);
    }
    const bytes = Buffer.allocUnsafe(8);
    bytes.writeBigInt64BE(value);
    return bytes;
  },
  deserialize: (bytes, context) => sized(bytes, 8, context).readBigInt64BE(),
};

/** JSON in UTF-8, where an integer past 2^53 is a bigint. Nothing checks that what is read is a `T`. */
function json<T = unknown>(): Serde<T>;
/**
 * JSON in UTF-8, checked both ways by a Standard Schema (Zod, Valibot, ArkType and others). A value is written only
 * if its JSON passes the schema, so that what is written can be read, and without the members that the schema
 * strips.
 *
 * To find those members, the schema runs again on a value that has more than its output. A member that it reads is
 * left out only if a run without it gives an equal output, which a random value or an instance of a class never is.
 */
function json<Output, Input = Output>(schema: StandardSchema<Output, Input>): Serde<Output, Input | Output>;
function json(schema?: StandardSchema<unknown>): Serde<unknown> {
  if (schema === undefined) return { serialize: stringify, deserialize: parse };
  const standard = schema?.['~standard'];
  if (typeof standard?.validate !== 'function') {
    throw new KafkaError(
      'INVALID_OPTION',
      'serde.json takes a Standard Schema, such as one from Zod, Valibot or ArkType, or nothing.',
    );
  }
  return {
    serialize(value, context) {
      const text = stringify(value, context);
      const input = parseJson(text);
      return andThen(standard.validate(input), (result) => {
        if (result.issues) throw unwritable(context, describeIssues(result.issues), result.issues);
        if (!hasExtraMembers(input, result.value)) return text;
        const stripped = strip((each) => standard.validate(each), parseJson(text), result.value);
        return andThen(stripped, ({ json }) => stringify(json, context));
      });
    },
    deserialize: (bytes, context) =>
      andThen(standard.validate(parse(bytes, context)), (result) => {
        if (result.issues) throw unreadable(context, describeIssues(result.issues), result.issues);
        return result.value;
      }),
  };
}

/** Ready-made serdes for keys and values. */
export const serde = {
  /** The bytes as they are, as with no serde. It lets one call bypass the serde of its producer. */
  bytes,
  /** UTF-8, as Java's `StringSerializer`. */
  string,
  /** Four bytes, big-endian, as Java's `IntegerSerializer`. */
  int32,
  /** A bigint in eight bytes, big-endian, as Java's `LongSerializer`. */
  int64,
  json,
} as const;

function stringify(value: unknown, context: SerdeContext): string {
  let text: string | undefined;
  try {
    text = stringifyJson(value);
  } catch (error) {
    throw unwritable(context, messageOf(error), error);
  }
  if (text === undefined) throw unwritable(context, `JSON cannot hold ${kindOf(value)}`);
  return text;
}

function parse(bytes: Buffer, context: SerdeContext): unknown {
  try {
    return parseJson(bytes.toString());
  } catch (error) {
    // The parser's own message quotes the record, which may be private.
    throw unreadable(context, 'it is not JSON', error);
  }
}

function sized(bytes: Buffer, length: number, context: SerdeContext): Buffer {
  if (bytes.length === length) return bytes;
  throw unreadable(context, `serde.int${length * 8} needs ${length} bytes, and it has ${bytes.length}`);
}

function kindOf(value: unknown): string {
  return typeof value === 'number' || typeof value === 'bigint'
    ? `the ${typeof value} ${value}`
    : `a value of type ${typeof value}`;
}

function unwritable({ field, topic }: SerdeContext, reason: string, cause?: unknown): KafkaError {
  const message = `Cannot serialize a ${field} for topic ${JSON.stringify(topic)}: ${reason}.`;
  return new KafkaError('SERIALIZATION_FAILED', message, { topic, cause });
}

function unreadable({ field, topic }: SerdeContext, reason: string, cause?: unknown): KafkaError {
  const message = `Cannot deserialize a ${field} from topic ${JSON.stringify(topic)}: ${reason}.`;
  return new KafkaError('DESERIALIZATION_FAILED', message, { topic, cause });
}
