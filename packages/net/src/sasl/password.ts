import { KafkaError } from '@x/protocol';
import { type SaslMechanism, saslFailure } from './mechanism.ts';
import type { PasswordSaslOptions } from './options.ts';
import { plain } from './plain.ts';
import { scram } from './scram.ts';

/** The options of a password mechanism, once their functions have been called. */
export interface Login extends PasswordSaslOptions {
  readonly username: string;
  readonly password: string;
}

export function passwordMechanism(login: Login): SaslMechanism {
  const { mechanism, username, password, maxIterations = 65_536 } = login;
  const sasl =
    mechanism.toLowerCase() === 'plain'
      ? plain(username, password)
      : scram({ bits: mechanism.endsWith('256') ? 256 : 512, username, password, maxIterations });
  const padded = (['username', 'password'] as const).find((name) => login[name] !== login[name].trim());
  return padded ? suspectingPadding(sasl, padded) : sasl;
}

/** A credential that was read from a file keeps the file's line break or BOM. It may be meant, so it is sent as it is. */
function suspectingPadding(sasl: SaslMechanism, name: string): SaslMechanism {
  return {
    mechanism: sasl.mechanism,
    authenticate: (conversation) =>
      sasl.authenticate(conversation).catch((error: unknown) => {
        const isFirstRefusal =
          error instanceof KafkaError && error.code === 'SASL_AUTHENTICATION_FAILED' && !error.retriable;
        if (!isFirstRefusal) throw error;
        throw saslFailure(
          `${error.message} \`sasl.${name}\` begins or ends with white space, such as a line break.`,
        );
      }),
  };
}
