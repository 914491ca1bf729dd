import { addAbortListener } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { codeOf, Failure, interrupted, misuse, reasonOf } from '../failure.ts';
import { printable, printableJson } from './escape.ts';

interface Device {
  readonly fd?: number;
  readonly isTTY?: boolean;
}

interface Output extends Writable, Device {
  readonly columns?: number;
  readonly rows?: number;
  hasColors?(): boolean;
}

/** What a command needs of `process`. */
export interface Stdio {
  readonly stdin: Readable & Device;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** Whoever read the output has gone, as `head` does. That is no failure. */
export class ClosedOutput extends Error {}

/** After an interrupt, a slow reader has this long to take the rest of a write, so that no line is cut short. */
const GRACE_MS = 1_000;
const PROGRESS_MS = 200;
const ERASE_LINE = '\r\x1b[K';
const STYLES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;

export type Style = keyof typeof STYLES;

/** Results go to standard output, and all that is meant for a person to standard error. */
export class Terminal {
  readonly stdio: Stdio;
  /** Aborts on Ctrl-C and SIGTERM. */
  readonly signal: AbortSignal;
  /** Whether the cursor's line holds progress, or the echo of Ctrl-C. */
  #lineInUse = false;

  constructor(stdio: Stdio, signal: AbortSignal) {
    this.stdio = stdio;
    this.signal = signal;
    // A write's callback hears of its failure; unheard, the event would end the process.
    for (const stream of [stdio.stdout, stdio.stderr]) stream.on('error', () => {});
    addAbortListener(signal, () => {
      this.#lineInUse = this.#canErase;
    });
  }

  /** Writes as it is, and resolves when the system has taken it all. */
  write(data: string | Uint8Array): Promise<void> {
    return this.#write(this.stdio.stdout, data);
  }

  print(...lines: string[]): Promise<void> {
    return this.write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  json(value: unknown): Promise<void> {
    return this.write(`${printableJson(value)}\n`);
  }

  style(style: Style, text: string, stream = this.stdio.stdout): string {
    const [on, off] = STYLES[style];
    return stream.hasColors?.() ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  }

  /** A remark that only a person at a terminal needs. */
  note(text: string): void {
    if (this.stdio.stderr.isTTY) this.#say(this.style('dim', printable(text), this.stdio.stderr));
  }

  warn(text: string): void {
    this.#say(`${this.style('yellow', 'warning:', this.stdio.stderr)} ${printable(text)}`);
  }

  fail({ message, hints }: Failure): void {
    // An error may quote a URL that was given in the wrong place, as a file or a topic.
    const masked = message.replace(/(https?:\/\/)[^\s"]*@/gi, '$1***@');
    this.#say(`${this.style('red', 'error:', this.stdio.stderr)} ${printable(masked)}`);
    for (const hint of hints) this.#say(`  ${printable(hint)}`);
  }

  /** Keeps one line up to date on a terminal, until the returned function is called. */
  progress(describe: () => string): () => void {
    const { stderr } = this.stdio;
    if (!this.#canErase) return () => {};
    const timer = setInterval(() => {
      stderr.write(ERASE_LINE + describe().slice(0, (stderr.columns || 80) - 1));
      this.#lineInUse = true;
    }, PROGRESS_MS);
    return () => {
      clearInterval(timer);
      this.#eraseLine();
    };
  }

  /** Resolves on a yes. With nobody to ask, the answer is no. */
  async confirm(question: string): Promise<void> {
    const { stdin, stderr } = this.stdio;
    if (!stdin.isTTY || !stderr.isTTY) throw misuse('Nothing was changed.', 'Add --yes to go ahead.');
    stderr.write(`${printable(question)} [y/N] `);
    let answer = '';
    for await (answer of createInterface({ input: stdin, signal: this.signal })) break;
    if (this.signal.aborted) throw interrupted(this.signal, 'Nothing was changed.');
    if (!/^y(es)?$/i.test(answer.trim())) throw new Failure('Nothing was changed.');
  }

  /** Waits for what was written without waiting, so that the process may exit. */
  async finish(): Promise<void> {
    const { stdout, stderr } = this.stdio;
    const pending = (this.signal.aborted ? [stderr] : [stdout, stderr]).filter(
      (each) => each.writableLength > 0,
    );
    await Promise.allSettled(pending.map((stream) => this.#write(stream, '')));
  }

  get #canErase(): boolean {
    return this.stdio.stderr.isTTY === true && this.stdio.env.TERM !== 'dumb';
  }

  #write(stream: Output, data: string | Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      const listener = addAbortListener(this.signal, () => {
        timer = setTimeout(() => reject(interrupted(this.signal)), GRACE_MS).unref();
      });
      stream.write(data, (error) => {
        listener[Symbol.dispose]();
        clearTimeout(timer);
        if (!error) resolve();
        else if (['EPIPE', 'ECONNRESET', 'EOF'].includes(codeOf(error) ?? '')) reject(new ClosedOutput());
        else reject(new Failure(`Cannot write the output: ${reasonOf(error)}.`));
      });
    });
  }

  #say(line: string): void {
    this.#eraseLine();
    this.stdio.stderr.write(`${line}\n`);
  }

  #eraseLine(): void {
    if (this.#lineInUse) this.stdio.stderr.write(ERASE_LINE);
    this.#lineInUse = false;
  }
}
