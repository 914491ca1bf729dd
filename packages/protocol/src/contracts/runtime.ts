/** A timer that has been set. */
export interface Timer {
  cancel(): void;
}

/** The source of time, injected so that a test can replay a schedule. */
export interface Clock {
  /** Milliseconds from an arbitrary start. Never goes back. */
  now(): number;
  /** Milliseconds since the Unix epoch. */
  wallTime(): number;
  /** The same by the application's `Date`, which its tests may have set. It dates records, and is by default `wallTime`. */
  applicationTime?(): number;
  /**
   * Calls back once `now()` has advanced by at least `delayMs`, and after sockets that were ready by then
   * have been read. A `background` timer keeps no process alive.
   */
  setTimer(delayMs: number, callback: () => void, options?: { background?: boolean }): Timer;
}

/** Where diagnostics go. Both pino and `console` fit. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

/** Taken by whatever waits. */
export interface Abortable {
  signal?: AbortSignal | undefined;
}
