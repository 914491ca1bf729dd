export type {
  AvroOptions,
  JsonSchemaOptions,
  MessageInit,
  ProtobufFile,
  ProtobufOptions,
  ProtobufType,
  SchemaReference,
  SchemaRegistryOptions,
  SerdeOptions,
  SubjectContext,
} from './options.ts';
export { SchemaRegistry } from './registry.ts';
