// `@bufbuild/protobuf` trusts TypeScript to have checked a message. Given anything else it writes "false" as true, a Date
// as 1970 and a field under its `.proto` name not at all, so values are checked here first.
import { isUint8Array } from 'node:util/types';
import type { DescField, DescMessage, DescOneof } from '@bufbuild/protobuf';
import { describeValue, hasMembers } from './values.ts';

type Expectation = readonly [what: string, accepts: (value: unknown) => boolean];

const NUMBER: Expectation = ['a number', (value) => typeof value === 'number'];
const LONG: Expectation = [
  'a bigint',
  (value) =>
    typeof value === 'bigint' || Number.isSafeInteger(value) || (typeof value === 'string' && value !== ''),
];

/** By `FieldDescriptorProto.Type`. The other scalars, and enums, are numbers. The library checks their ranges. */
const SCALARS: Readonly<Record<number, Expectation>> = {
  3: LONG,
  4: LONG,
  6: LONG,
  8: ['a boolean', (value) => typeof value === 'boolean'],
  9: ['a string', (value) => typeof value === 'string'],
  12: ['bytes', isUint8Array],
  16: LONG,
  18: LONG,
};

const WRAPPER = /^google\.protobuf\.(Double|Float|U?Int(32|64)|Bool|String|Bytes)Value$/;

const wrongNames = new WeakMap<DescMessage, readonly (readonly [name: string, right: string])[]>();

/** Throws for a value that the library would write as another. Members that are no field's are left out, as in Avro. */
export function checkMessage(type: DescMessage, value: Record<string, unknown>): void {
  for (const [name, right] of wrongNamesOf(type))
    if (value[name] !== undefined && Object.hasOwn(value, name))
      throw new Error(`field ${type.typeName}.${name} must be given as ${right}`);
  for (const member of type.members) {
    const given = value[member.localName];
    if (given === undefined || given === null) continue;
    if (member.kind === 'oneof') checkOneof(member, given);
    else if (member.fieldKind === 'list') {
      if (!Array.isArray(given)) throw mismatch(member, 'an array', given);
      for (const item of given) checkItem(member, item);
    } else if (member.fieldKind === 'map') {
      if (!hasMembers(given)) throw mismatch(member, 'a plain object', given);
      for (const item of Object.values(given)) checkItem(member, item);
    } else checkItem(member, given);
  }
}

function checkOneof(oneof: DescOneof, given: unknown): void {
  const { case: chosen, value } = Object(given);
  const field = oneof.fields.find(({ localName }) => localName === chosen);
  if (field) checkItem(field, value);
  else if (!hasMembers(given) || Object.values(given).some((each) => each !== undefined && each !== null)) {
    const cases = oneof.fields.map(({ localName }) => localName).join(', ');
    throw new Error(
      `${oneof.parent.typeName}.${oneof.name} must be { case, value }, with a case of ${cases}`,
    );
  }
}

function checkItem(field: DescField, value: unknown): void {
  const { message } = field;
  // Outside lists, maps and oneofs, a wrapper such as StringValue is given as its one field.
  const isBare = field.fieldKind === 'message' && !field.oneof && WRAPPER.test(field.message.typeName);
  if (message && hasMembers(value) && !isBare) {
    // A Struct is given as the JSON that it stands for.
    if (message.typeName !== 'google.protobuf.Struct') checkMessage(message, value);
    return;
  }
  if (message && !isBare) {
    const maker = message.typeName === 'google.protobuf.Timestamp' ? ', as timestampFromDate makes' : '';
    throw mismatch(field, `a ${message.typeName}${maker}`, value);
  }
  const [what, accepts] = SCALARS[(message?.fields[0] ?? field).scalar ?? 0] ?? NUMBER;
  if (!accepts(value)) throw mismatch(field, what, value);
}

/** The names that a field has in the `.proto` file or in JSON, where the library knows it by another. */
function wrongNamesOf(type: DescMessage) {
  const known = wrongNames.get(type);
  if (known) return known;
  const members = new Set(type.members.map(({ localName }) => localName));
  const found = type.fields.flatMap(({ name, jsonName, localName, oneof }) => {
    const right = oneof ? `${oneof.localName}: { case: '${localName}', value }` : localName;
    const names = [...new Set([name, jsonName, localName])].filter((each) => !members.has(each));
    return names.map((each) => [each, right] as const);
  });
  wrongNames.set(type, found);
  return found;
}

function mismatch({ parent, name }: DescField, expected: string, value: unknown): Error {
  return new Error(`field ${parent.typeName}.${name} must be ${expected}, and is ${describeValue(value)}`);
}
