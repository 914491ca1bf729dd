import type { SaslOptions, TlsOptions } from '@x/net';

export interface ClientSettings {
  clientId?: string | undefined;
  requestTimeoutMs?: number | undefined;
  tls?: TlsOptions | undefined;
  sasl?: SaslOptions | undefined;
}

/** What a client.properties file may leave to the command line or the environment. */
export interface Surroundings {
  brokers: string | undefined;
  env: Readonly<Record<string, string | undefined>>;
}
