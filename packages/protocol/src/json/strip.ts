// A schema's output cannot be written in place of its input, since a schema that transforms would not read it back.
// So the input is written, less the members that the output does not depend on. A Standard Schema does not list its
// members, which leaves two ways to find those: watching what it reads, and trying it without them.
import { isDate, isMap, isSet } from 'node:util/types';
import { andThen, type Result, type Validate } from './schema.ts';

type Members = Record<string, unknown>;
/** Wrapped, since JSON may have a member named `then`. */
type Stripped = { readonly json: unknown };

/** How many members are tried one by one, which keeps the time in proportion to the value's size. */
const MAX_TRIALS = 100;

/** Whether `input`, which is parsed JSON, has a member that `output` does not have in the same place. */
export function hasExtraMembers(input: unknown, output: unknown): boolean {
  if (!isObject(input) || input === output) return false;
  if (Array.isArray(input))
    return input.some((item, index) =>
      hasExtraMembers(item, Array.isArray(output) ? output[index] : undefined),
    );
  if (!isObject(output)) return true;
  for (const key in input) {
    const given = input[key];
    const kept = output[key];
    if (given !== kept && (!Object.hasOwn(output, key) || hasExtraMembers(given, kept))) return true;
  }
  return false;
}

/** `input` without the members that make no difference to `output`, which `validate` has made of it. */
export function strip(validate: Validate, input: unknown, output: unknown): Stripped | Promise<Stripped> {
  const givesOutput = (trial: Result) => !trial.issues && isSame(trial.value, output);
  const withoutUnneeded = (
    json: unknown,
    [name, ...rest]: readonly string[],
  ): Stripped | Promise<Stripped> => {
    if (name === undefined) return { json };
    const smaller = withoutName(json, name);
    return andThen(attempt(validate, smaller), (trial) =>
      withoutUnneeded(givesOutput(trial) ? smaller : json, rest),
    );
  };

  const listed = new Set<string>();
  const { view, whatWasRead } = watch(input, listed);
  return andThen(attempt(validate, view), (watched) => {
    // What the schema passes on unread is used by whoever gets the output.
    const inOutput = namesIn(watched.issues ? output : watched.value);
    const read = watched.issues ? input : whatWasRead();
    if (!hasExtraMembers(read, output)) return { json: read };
    // A schema may also read a member only to drop it, as a union does with the branches that fail.
    const shared = sharedMembers(read, output);
    return andThen(attempt(validate, shared), (trial) => {
      if (givesOutput(trial) && !hasExtraMembers(shared, output)) return { json: shared };
      // It reshapes its input. Where it went through all of an object's members, each has to be tried.
      const suspects = [...listed].filter((name) => !inOutput.has(name));
      return withoutUnneeded(givesOutput(trial) ? shared : read, suspects.slice(0, MAX_TRIALS));
    });
  });
}

/** The application's transforms may throw on an input that they were not written for. */
function attempt(validate: Validate, input: unknown): Result | Promise<Result> {
  const failed = { issues: [] };
  try {
    const result = validate(input);
    return 'then' in result ? result.then(undefined, () => failed) : result;
  } catch {
    return failed;
  }
}

/** A copy of parsed JSON that notes which members of its objects are read, and in `listed` the names of those that are listed. */
function watch(json: unknown, listed: Set<string>): { view: unknown; whatWasRead(): unknown } {
  if (!isObject(json)) return { view: json, whatWasRead: () => json };
  if (Array.isArray(json)) {
    const items = json.map((item) => watch(item, listed));
    return {
      view: items.map(({ view }) => view),
      whatWasRead: () => items.map((item) => item.whatWasRead()),
    };
  }
  const members = Object.entries(json).map(([key, value]) => [key, watch(value, listed)] as const);
  const keysRead = new Set<PropertyKey>();
  let wasListed = false;
  const noting =
    <T>(read: (target: object, key: PropertyKey) => T) =>
    (target: object, key: PropertyKey) => {
      keysRead.add(key);
      return read(target, key);
    };
  const view = new Proxy(Object.fromEntries(members.map(([key, member]) => [key, member.view])), {
    get: noting(Reflect.get),
    has: noting(Reflect.has),
    getOwnPropertyDescriptor: noting(Reflect.getOwnPropertyDescriptor),
    ownKeys(target) {
      wasListed = true;
      for (const [key] of members) listed.add(key);
      return Reflect.ownKeys(target);
    },
  });
  const whatWasRead = () => {
    // An object that nothing has looked into may be held where `namesIn` cannot reach, such as a private field.
    const kept = members.filter(([key]) => wasListed || keysRead.size === 0 || keysRead.has(key));
    return Object.fromEntries(kept.map(([key, member]) => [key, member.whatWasRead()]));
  };
  return { view, whatWasRead };
}

/** The names of a value's members at any depth. Finding them reads them all. */
function namesIn(root: unknown): Set<string> {
  const names = new Set<string>();
  const values = new Set([root]);
  for (const value of values) {
    if (!isObject(value) || ArrayBuffer.isView(value)) continue;
    for (const [name, member] of Object.entries(isMap(value) || isSet(value) ? [...value] : value)) {
      names.add(name);
      values.add(member);
    }
  }
  return names;
}

function withoutName(json: unknown, name: string): unknown {
  if (Array.isArray(json)) return json.map((item) => withoutName(item, name));
  if (!isObject(json)) return json;
  const others = Object.entries(json).filter(([key]) => key !== name);
  return Object.fromEntries(others.map(([key, value]) => [key, withoutName(value, name)]));
}

function sharedMembers(input: unknown, output: unknown): unknown {
  if (Array.isArray(input))
    return Array.isArray(output) ? input.map((item, index) => sharedMembers(item, output[index])) : input;
  if (!isObject(input) || !isPlain(output)) return input;
  const shared = Object.entries(input).filter(([key]) => Object.hasOwn(output, key));
  return Object.fromEntries(shared.map(([key, value]) => [key, sharedMembers(value, output[key])]));
}

/** Instances of classes other than `Date` never count as the same, since they may differ in private fields. */
function isSame(a: unknown, b: unknown): boolean {
  if (isDate(a) && isDate(b)) return a.getTime() === b.getTime();
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isPlain(a) || !isPlain(b)) return Object.is(a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]))
  );
}

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null;
}

/** Also true of an object from another realm, as under Jest. */
function isPlain(value: unknown): value is Members {
  return isObject(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}
