import type { Portable } from '@x/protocol';
import type { Credentials, PortableSasl } from '../credentials/credentials.ts';
import type { SaslMechanism } from '../sasl/mechanism.ts';
import { oauthBearer } from '../sasl/oauthbearer.ts';
import { passwordMechanism } from '../sasl/password.ts';
import { type Dialer, type LinkSettings, linkSettings, type TlsOptions } from './settings.ts';

interface PortableSettings
  extends Omit<LinkSettings, 'tls' | 'sasl' | 'dial' | 'onRequest' | 'clock' | 'random'> {
  readonly tls: TlsOptions | undefined;
  readonly sasl: PortableSasl | undefined;
  readonly dialUrl: string | undefined;
}

/** The settings as data that another thread can take, or what keeps them from being that. */
export function exportSettings(settings: LinkSettings, credentials: Credentials): Portable {
  const { dial, onRequest: _onRequest, clock: _clock, random: _random, ...data } = settings;
  const { tls, sasl } = credentials.latest();
  if (dial && !dial.moduleUrl) return { obstacle: 'the `dial` function has no `moduleUrl`' };
  const [bound] =
    Object.entries(tls ?? {}).find(
      ([name, value]) => typeof value === 'function' || (name === 'secureContext' && value),
    ) ?? [];
  if (bound) return { obstacle: `\`tls.${bound}\` cannot be copied to another thread` };
  if (sasl && 'moduleUrl' in sasl && !sasl.moduleUrl)
    return { obstacle: 'the SASL mechanism has no `moduleUrl`' };
  return { settings: { ...data, tls, sasl, dialUrl: dial?.moduleUrl } satisfies PortableSettings };
}

async function importDefault<T>(url: string | undefined): Promise<T | undefined> {
  return url ? (await import(/* @vite-ignore */ /* webpackIgnore: true */ url)).default : undefined;
}

async function adoptSasl(sasl: PortableSasl): Promise<SaslMechanism | undefined> {
  if ('moduleUrl' in sasl) return importDefault(sasl.moduleUrl);
  if ('latestToken' in sasl) return oauthBearer(async () => sasl.latestToken, sasl.extensions);
  return passwordMechanism(sasl);
}

/** Takes, in another thread, the settings that `Transport.portable` gave. */
export async function adoptSettings(settings: unknown): Promise<LinkSettings> {
  const { sasl, dialUrl, ...data } = settings as PortableSettings;
  return linkSettings({
    ...data,
    sasl: sasl && (await adoptSasl(sasl)),
    dial: await importDefault<Dialer>(dialUrl),
  });
}
