import { messageOf } from '@x/protocol';

export interface ErrorText {
  readonly name: string;
  readonly causeName?: string | undefined;
  readonly message: string;
  readonly stack?: string | undefined;
}

/** Puts whatever a handler has thrown into words. It never throws, since that would stop the consumer. */
export function describeError(error: unknown): ErrorText {
  try {
    const { stack, cause } = Object(error) as { stack?: unknown; cause?: unknown };
    return {
      name: nameOf(error),
      causeName: cause === undefined ? undefined : nameOf(cause),
      message: textOf(error),
      stack: typeof stack === 'string' ? stack : undefined,
    };
  } catch {
    return { name: 'Error', message: messageOf(error) };
  }
}

/** A subclass of `Error` seldom sets its `name`. */
function nameOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return typeof error;
  const { name, constructor: type } = error as Partial<Error>;
  return typeof name === 'string' && name !== 'Error' ? name : String(type?.name || 'Error');
}

function textOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return messageOf(error);
  const { message, errors } = error as Partial<AggregateError>;
  if (message) return messageOf(error);
  if (Array.isArray(errors)) return errors.slice(0, 10).map(messageOf).join('; ');
  // Only its own level, since an HTTP client's request, with its credentials, is often among its members.
  return message === undefined
    ? process.getBuiltinModule('node:util').inspect(error, { depth: 0, breakLength: Infinity })
    : '';
}
