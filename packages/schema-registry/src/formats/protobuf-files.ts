// Turns the descriptors that a registry gives into files that `@bufbuild/protobuf` can decode with.
import type * as Protobuf from '@bufbuild/protobuf';
import type * as Wkt from '@bufbuild/protobuf/wkt';
import type { Dependency } from '../rest/client.ts';

export interface ProtobufLibrary {
  readonly core: typeof Protobuf;
  readonly wkt: typeof Wkt;
}

type FileProto = Wkt.FileDescriptorProto;
type MessageProto = Wkt.DescriptorProto;

// Values of `FieldDescriptorProto.Type`.
const INT32 = 5;
const GROUP = 10;
const MESSAGE = 11;
const BYTES = 12;
const UINT32 = 13;
const ENUM = 14;

/** Kafka Connect's converter uses these, and a registry has them built in: each a package, a message and its fields. */
const CONNECT_TYPES: Record<string, [string, string, Record<string, number>]> = {
  'confluent/type/decimal.proto': [
    'confluent.type',
    'Decimal',
    { value: BYTES, precision: UINT32, scale: INT32 },
  ],
  'google/type/date.proto': ['google.type', 'Date', { year: INT32, month: INT32, day: INT32 }],
  'google/type/timeofday.proto': [
    'google.type',
    'TimeOfDay',
    { hours: INT32, minutes: INT32, seconds: INT32, nanos: INT32 },
  ],
};

/** A registry knows these files, so a schema imports them without a reference. */
export function isBuiltIn(name: string): boolean {
  return /^(confluent|google\/protobuf|google\/type)\//.test(name);
}

/** Undefined for `.proto` text, which a registry gives if it does not know `format=serialized`. */
export function parseDescriptor({ core, wkt }: ProtobufLibrary, schema: string): FileProto | undefined {
  if (/[^A-Za-z\d+/=]/.test(schema)) return undefined;
  return core.fromBinary(wkt.FileDescriptorProtoSchema, Buffer.from(schema, 'base64'));
}

/** The file whose messages a record's indexes count. One that only passes another on stands for that one. */
export function indexedFile(
  library: ProtobufLibrary,
  file: FileProto,
  dependencies: readonly Dependency[],
): FileProto {
  if (file.messageType.length > 0 || file.publicDependency.length !== 1) return file;
  const name = file.dependency[file.publicDependency[0] ?? 0];
  const imported = dependencies.find((each) => each.name === name);
  return (imported && parseDescriptor(library, imported.schema)) ?? file;
}

/** Every message of a file, with its full name and its path of indexes. */
export function* messagesOf(
  file: FileProto,
  messages = file.messageType,
  scope = file.package,
  path: readonly number[] = [],
): Generator<{ name: string; indexes: number[]; message: MessageProto }> {
  for (const [index, message] of messages.entries()) {
    const found = { name: join(scope, message.name), indexes: [...path, index], message };
    yield found;
    yield* messagesOf(file, message.nestedType, found.name, found.indexes);
  }
}

/** Links a file with all that it imports. It changes `root`. */
export function linkFiles(
  library: ProtobufLibrary,
  root: FileProto,
  dependencies: readonly Dependency[],
  imports: readonly Protobuf.DescFile[],
): Protobuf.FileRegistry {
  const { core, wkt } = library;
  const wellKnown = Object.values(wkt).filter((each) => Object(each).kind === 'file') as Protobuf.DescFile[];
  const generated = new Map<string, Protobuf.DescFile>();
  const addGenerated = (file: Protobuf.DescFile) => {
    generated.set(file.proto.name, file);
    for (const each of file.dependencies) if (!generated.has(each.proto.name)) addGenerated(each);
  };
  for (const file of [...wellKnown, ...imports]) addGenerated(file);

  // Each file follows those that it imports.
  const files = new Map<string, FileProto>();
  const seen = new Set<string>();
  const add = (name: string, file: FileProto) => {
    for (const imported of file.dependency) {
      if (seen.has(imported)) continue;
      seen.add(imported);
      const referenced = dependencies.find((each) => each.name === imported);
      const known = generated.get(imported);
      const descriptor = referenced && parseDescriptor(library, referenced.schema);
      const copy = descriptor ?? (known && core.clone(wkt.FileDescriptorProtoSchema, known.proto));
      // A generated descriptor leaves out its imports, and has them linked instead.
      if (copy && known && !descriptor) copy.dependency = known.dependencies.map(({ proto }) => proto.name);
      add(imported, copy ?? standIn(library, imported));
    }
    files.set(name, Object.assign(file, { name, service: [], extension: [] }));
  };
  add('registered schema', root);
  qualifyNames([...files.values()]);
  return core.createFileRegistry(core.create(wkt.FileDescriptorSetSchema, { file: [...files.values()] }));
}

/** An import that nobody supplies is empty, which does for one that has only options, such as `confluent/meta.proto`. */
function standIn({ core, wkt }: ProtobufLibrary, name: string): FileProto {
  const [scope, message, fields = {}] = (Object.hasOwn(CONNECT_TYPES, name) && CONNECT_TYPES[name]) || [];
  const field = Object.entries(fields).map(([name, type], index) => ({ name, type, number: index + 1 }));
  const messageType = message ? [{ name: message, field }] : [];
  return core.create(wkt.FileDescriptorProtoSchema, { syntax: 'proto3', package: scope, messageType });
}

/** A registry leaves a field's type as the `.proto` text wrote it, where the library needs its full name and its kind. */
function qualifyNames(files: readonly FileProto[]): void {
  const kinds = new Map<string, number>();
  const messages = files.flatMap((file) => [...messagesOf(file)]);
  for (const file of files) for (const each of file.enumType) kinds.set(join(file.package, each.name), ENUM);
  for (const { name, message } of messages) {
    kinds.set(name, MESSAGE);
    for (const each of message.enumType) kinds.set(join(name, each.name), ENUM);
  }
  for (const { name, message } of messages) {
    message.extension = [];
    for (const field of message.field) {
      field.jsonName ||= field.name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());
      if (!field.typeName) continue;
      const fullName = candidates(name, field.typeName).find((each) => kinds.has(each));
      if (fullName === undefined)
        throw new Error(
          `it does not define the type ${field.typeName}. Give the serde its file in "imports"`,
        );
      field.typeName = `.${fullName}`;
      if (field.type !== GROUP) field.type = kinds.get(fullName) ?? MESSAGE;
    }
  }
}

/** What a type's name may mean inside a message, from the innermost scope outwards. */
function candidates(scope: string, typeName: string): string[] {
  if (typeName.startsWith('.')) return [typeName.slice(1)];
  const parts = scope.split('.');
  return [
    ...parts.map((_, index) => join(parts.slice(0, parts.length - index).join('.'), typeName)),
    typeName,
  ];
}

function join(scope: string, name: string): string {
  return scope ? `${scope}.${name}` : name;
}
