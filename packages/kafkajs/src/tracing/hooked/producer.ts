import type { Producer } from '../../types/producer.ts';

/** dd-trace and OpenTelemetry wrap this, to learn which cluster a producer belongs to. */
export default function createProducer({ producer }: { producer: Producer; cluster: unknown }): Producer {
  return producer;
}
