import { Failure } from '../failure.ts';
import type { Format } from './format.ts';
import type { Registered } from './registry.ts';

export async function formatOf({ schemaType }: Registered): Promise<Format> {
  const type = schemaType ?? 'AVRO';
  if (type === 'AVRO') return import('./avro.ts');
  if (type === 'PROTOBUF') return import('./protobuf.ts');
  if (type === 'JSON') return import('./json-schema.ts');
  throw new Failure(`The schema has the type ${type}, and the command knows AVRO, PROTOBUF and JSON.`);
}
