import type { DescFile, DescMessage } from '@bufbuild/protobuf';
import { invalidOption } from '@x/shared';
import type { ProtobufOptions, ProtobufType, SchemaReference } from '../options.ts';
import type { Dependency, SchemaSource } from '../rest/client.ts';
import { readMessageIndexes, writeMessageIndexes } from '../wire-format.ts';
import type { Encode, FindVersion, Format, LoadModule, OwnSchema, Reader, Writer } from './format.ts';
import { checkMessage } from './protobuf-check.ts';
import {
  indexedFile,
  isBuiltIn,
  linkFiles,
  messagesOf,
  type ProtobufLibrary,
  parseDescriptor,
} from './protobuf-files.ts';
import { hasMembers } from './values.ts';

/** A message of a registered schema. */
interface Indexed {
  readonly name: string;
  readonly indexes: readonly number[];
  /** What the serde reads and writes it as. */
  readonly type: DescMessage | undefined;
}

export class ProtobufFormat implements Format {
  readonly schemaType = 'PROTOBUF';
  readonly own: OwnSchema | undefined;
  readonly #library: ProtobufLibrary;
  readonly #ownType: DescMessage | undefined;
  readonly #imports: readonly DescFile[];

  constructor(load: LoadModule, given: ProtobufType | undefined, options: ProtobufOptions) {
    this.#library = { core: load('@bufbuild/protobuf'), wkt: load('@bufbuild/protobuf/wkt') };
    this.#imports = (options.imports ?? []) as readonly DescFile[];
    if (given === undefined) return;
    if (given?.kind !== 'message')
      throw invalidOption(
        'SchemaRegistry.protobuf',
        "pass a message's descriptor, such as the OrderSchema that protoc-gen-es generates, or nothing.",
      );
    const type = given as DescMessage;
    this.#ownType = type;
    this.own = {
      recordName: type.typeName,
      references: [],
      encode: this.#encoderOf(type),
      source: (findVersion) => this.#sourceOf(type.file, findVersion, new Map()),
    };
  }

  reader(schema: string, dependencies: readonly Dependency[]): Reader {
    const { fromBinary } = this.#library.core;
    const messages = this.#messagesOf(schema, dependencies);
    const byIndexes = new Map(messages?.map((each) => [each.indexes.join(), each]));
    const typeAt = (indexes: string) => {
      if (!messages && this.#ownType) return this.#ownType;
      const found = byIndexes.get(indexes);
      if (!found) throw new Error(`the schema has no message at its indexes`);
      if (!found.type)
        throw new Error(`it is a ${found.name}, and the serde reads ${this.#ownType?.typeName}`);
      return found.type;
    };
    return {
      read(frame, start, data) {
        if (frame[start] === 0) return fromBinary(typeAt('0'), data ?? frame.subarray(start + 1));
        const { indexes, end } = readMessageIndexes(frame, start);
        return fromBinary(typeAt(indexes.join()), data ?? frame.subarray(end));
      },
    };
  }

  /** Readers count messages in the registry's copy of the file, whose order may differ from the generated one's. */
  writer(schema: string, dependencies: readonly Dependency[]): Writer {
    const own = this.#ownType;
    const messages = this.#messagesOf(schema, dependencies) ?? [
      { type: own, indexes: own ? indexesOf(own) : [] },
    ];
    const found = messages.find(({ type }) => type);
    if (!found?.type) throw new Error(`it has no message ${own?.typeName ?? 'at all'}`);
    return {
      encode: this.own?.encode ?? this.#encoderOf(found.type),
      messageIndexes: writeMessageIndexes(found.indexes),
    };
  }

  /** Undefined when the registry gave text, which leaves only the serde's own type to go by. */
  #messagesOf(schema: string, dependencies: readonly Dependency[]): Indexed[] | undefined {
    const own = this.#ownType;
    const file = parseDescriptor(this.#library, schema);
    if (!file && own) return undefined;
    if (!file)
      throw new Error(
        'the registry gave it as text and not as a descriptor. Give the serde the generated type',
      );
    const messages = [...messagesOf(indexedFile(this.#library, file, dependencies))];
    if (own) return messages.map((each) => ({ ...each, type: each.name === own.typeName ? own : undefined }));
    const linked = linkFiles(this.#library, file, dependencies, this.#imports);
    return messages.flatMap((each) => {
      const type = linked.getMessage(each.name);
      return type ? { ...each, type } : [];
    });
  }

  #encoderOf(type: DescMessage): Encode {
    const { create, toBinary } = this.#library.core;
    return (value) => {
      const { $typeName = type.typeName } = Object(value);
      if (!hasMembers(value) || $typeName !== type.typeName)
        throw new Error(`it must be a ${type.typeName}, or a plain object with that message's fields`);
      checkMessage(type, value);
      return toBinary(type, create(type, value));
    };
  }

  /** Each import is a subject of its own, named after its path, as with Confluent's serializers. */
  async #sourceOf(file: DescFile, find: FindVersion, versions: Map<string, number>): Promise<SchemaSource> {
    const { core, wkt } = this.#library;
    const references: SchemaReference[] = [];
    for (const imported of file.dependencies) {
      const { name } = imported.proto;
      if (isBuiltIn(name)) continue;
      const version =
        versions.get(name) ?? (await find(name, await this.#sourceOf(imported, find, versions)));
      versions.set(name, version);
      references.push({ name, subject: name, version });
    }
    const bytes = core.toBinary(wkt.FileDescriptorProtoSchema, file.proto);
    return { schemaType: 'PROTOBUF', schema: Buffer.from(bytes).toString('base64'), references };
  }
}

function indexesOf(type: DescMessage): number[] {
  const { parent, file } = type;
  return parent ? [...indexesOf(parent), parent.nestedMessages.indexOf(type)] : [file.messages.indexOf(type)];
}
