import { KafkaError } from '@x/protocol';
import { type SaslMechanism, saslFailure } from './mechanism.ts';

const SEPARATOR = '\x01';
const VISIBLE_ASCII = /^[!-~]+$/;

export type SaslExtensions = Readonly<Record<string, string>>;

/** RFC 7628's grammar, which keeps an extension from ending early or posing as the token. */
export function areExtensions(value: unknown): value is SaslExtensions {
  return (
    typeof value === 'object' &&
    value !== null &&
    Object.entries(value).every(
      ([name, text]) =>
        /^[A-Za-z]+$/.test(name) &&
        name !== 'auth' &&
        typeof text === 'string' &&
        /^[ -~\t\r\n]+$/.test(text),
    )
  );
}

export function isToken(value: unknown): value is string {
  // A token that was read from a file ends in a line break.
  return typeof value === 'string' && VISIBLE_ASCII.test(value.trim());
}

export function checkToken(token: unknown): void {
  if (isToken(token)) return;
  throw saslFailure(
    '`sasl.token` must give the token alone, as a string with no spaces and no "Bearer" before it.',
  );
}

/** RFC 7628. `obtain` gives a token that has passed `checkToken`, and `refused` hears of one that a broker did not take. */
export function oauthBearer(
  obtain: () => Promise<string>,
  extensions: SaslExtensions = {},
  refused?: (token: string) => void,
): SaslMechanism {
  return {
    mechanism: 'OAUTHBEARER',
    async authenticate({ exchange }) {
      const token = await obtain();
      const pairs = Object.entries({ auth: `Bearer ${token.trim()}`, ...extensions });
      const message = ['n,,', ...pairs.map((pair) => pair.join('=')), '', ''].join(SEPARATOR);
      try {
        const challenge = await exchange(Buffer.from(message));
        if (challenge.length === 0) return;
        // A challenge is a refusal, which the broker spells out once we acknowledge it.
        await exchange(Buffer.from(SEPARATOR));
        throw saslFailure(`it refused the token: ${JSON.stringify(challenge.toString())}.`);
      } catch (error) {
        if (error instanceof KafkaError && error.code === 'SASL_AUTHENTICATION_FAILED') refused?.(token);
        throw error;
      }
    },
  };
}
