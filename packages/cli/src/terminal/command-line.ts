import type { ConnectionFlags } from '../config/settings.ts';

/** A command for the user to paste into a shell. It goes to the same cluster as the one that is running. */
export function commandLine({ brokers, config }: ConnectionFlags, words: string[], operand: string): string {
  const connection = [...(brokers ? ['--brokers', brokers] : []), ...(config ? ['--config', config] : [])];
  // After "--", a name that begins with a dash is not taken for a flag.
  const last = operand.startsWith('-') ? ['--', operand] : [operand];
  return ['xkafka', ...connection, ...words, ...last].map(quoted).join(' ');
}

function quoted(word: string): string {
  return /^[\w.,:/@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
