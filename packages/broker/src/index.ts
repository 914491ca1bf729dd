export { type CoordinatorKey, type EmbeddedBroker, startBroker } from './broker.ts';
export type { ConsumedOptions } from './controls/consumed.ts';
export type { TopicName } from './controls/topics.ts';
export type { BrokerRecord, WrittenRecord } from './controls/write.ts';
export type { Fault, InjectedFault } from './faults.ts';
export type { BrokerOptions, BrokerTopic } from './options.ts';
