export { Cluster } from './cluster.ts';
export type { RequestEnd, SentRequest } from './connection/sent-request.ts';
export type { Address, Dialer, TlsOptions } from './connection/settings.ts';
export type { Provider } from './credentials/provided.ts';
export { onEvent } from './events.ts';
export type { ClusterOptions } from './options.ts';
export type { SaslConversation, SaslMechanism } from './sasl/mechanism.ts';
export type {
  ClientCredentialsSaslOptions,
  OAuthBearerSaslOptions,
  PasswordSaslOptions,
  SaslOptions,
} from './sasl/options.ts';
