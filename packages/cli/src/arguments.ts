import { InvalidArgumentError } from 'commander';

export type Pair = [name: string, value: string];
/** A negative number counts back from a partition's end. */
export type Position = 'earliest' | 'latest' | number | Date;

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5 };
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export function integer(
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  const from = min > Number.MIN_SAFE_INTEGER ? ` from ${min}` : '';
  const to = max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : from && ' up';
  return (text) => {
    if (/^[+-]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number${from}${to}.`);
  };
}

/** A shell loop over a file from Windows passes its line endings and its BOM on, and nobody can see them. */
export function visible(text: string): string {
  if (text.endsWith('\r'))
    throw new InvalidArgumentError(
      'It ends in a carriage return. Does it come from a file with CRLF line endings?',
    );
  if (text.startsWith('\ufeff'))
    throw new InvalidArgumentError('It starts with a byte order mark. Does it come from a file with a BOM?');
  return text;
}

/** For the name of something that exists, which a program may have given a stray carriage return. */
export function anyName(text: string): string {
  if (text === '') throw new InvalidArgumentError('It is empty. Is a shell variable unset?');
  return text;
}

export function name(text: string): string {
  return visible(anyName(text));
}

/** Makes a flag or an argument repeatable. */
export function each<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function pair(text: string): Pair {
  const split = visible(text).indexOf('=');
  if (split < 1) throw new InvalidArgumentError('Write it as name=value.');
  return [text.slice(0, split), text.slice(split + 1)];
}

export function pattern(text: string): RegExp {
  const source = name(text);
  try {
    return new RegExp(source);
  } catch (error) {
    const reason = String(error).split(': ').at(-1);
    throw new InvalidArgumentError(
      `It is not a regular expression: ${reason}. To match one of ( ) [ ] * + ? . itself, put a backslash before it.`,
    );
  }
}

export function principal(text: string): string {
  // Kafka compares the type by case, so a rule for "user:billing" would apply to nobody.
  if (/^[^:]+:./.test(visible(text)) && (text.startsWith('User:') || !/^user:/i.test(text))) return text;
  throw new InvalidArgumentError('Write it as User:name, with a capital U.');
}

/** Also takes the spellings of Java's tools, such as DescribeConfigs and DESCRIBE_CONFIGS. */
export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  const bare = (text: string) => text.toLowerCase().replace(/[-_]/g, '');
  return (text) => {
    const choice = choices.find((known) => bare(known) === bare(text));
    if (choice) return choice;
    throw new InvalidArgumentError(`Give one of: ${choices.join(', ')}.`);
  };
}

/** A tab is hard to type in a shell, so `\t` stands for one. */
export function separator(text: string): string {
  if (/[\r\n]/.test(text)) throw new InvalidArgumentError('It cannot hold a line break.');
  return name(text).replaceAll('\\t', '\t');
}

export function topicWithPartitions(text: string): { name: string; partitions: number } {
  const [, topic, partitions = '1'] = /^([^:]+)(?::([1-9]\d*))?$/.exec(text) ?? [];
  if (!topic) throw new InvalidArgumentError('Write it as name or name:partitions, such as orders:3.');
  return { name: topic, partitions: Number(partitions) };
}

export function position(text: string): Position {
  if (text === 'earliest' || text === 'latest') return text;
  if (/^-?\d+$/.test(text)) return text === '-0' ? 'latest' : integer()(text);
  const [, amount, unit = ''] = /^(\d+)([smhd])$/.exec(text) ?? [];
  const time = amount ? Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0) : timeOf(text);
  // Kafka gives times before 1970 other meanings.
  if (!Number.isNaN(time)) return new Date(Math.max(0, time));
  throw new InvalidArgumentError(
    'Give earliest, latest, an offset, a time such as 2026-01-31T09:00Z, or an age such as 90s, 15m, 2h or 7d.',
  );
}

function timeOf(text: string): number {
  const [, day, time = '00:00', zone = ''] = TIME.exec(text) ?? [];
  // Date.parse takes 30 February for a day in March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(-2))) return Number.NaN;
  return Date.parse(`${day}T${time}${zone}`);
}
