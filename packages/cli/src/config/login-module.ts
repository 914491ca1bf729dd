import { parseJaas } from './jaas.ts';
import type { Properties } from './properties.ts';

/** The options in `sasl.jaas.config`, which are none if the file lacks it. */
export type LoginOptions = ReadonlyMap<string, string>;

export const EXAMPLE =
  'sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="NAME" password="SECRET";';

export function loginOptionsOf(file: Properties): LoginOptions {
  const jaas = file.get('sasl.jaas.config');
  const options = jaas === undefined ? new Map<string, string>() : parseJaas(jaas);
  if (options) return options;
  throw file.fault(
    'sasl.jaas.config is not one login module with its options. It should look like this:',
    EXAMPLE,
    'Use straight quotes and end it with a semicolon. To break the line, put a backslash at its very end.',
  );
}

/** An option that is not understood may choose who logs in, or whom to trust. So it is never ignored. */
export function refuseOtherOptions(file: Properties, options: LoginOptions, known: RegExp): void {
  const other = [...options.keys()].find((name) => !known.test(name));
  if (other === undefined) return;
  const shown = /^[a-zA-Z.]{1,40}$/.test(other) ? `The option ${other}` : 'An option';
  throw file.fault(`${shown} in sasl.jaas.config is not supported. Check its spelling, or remove it.`);
}
