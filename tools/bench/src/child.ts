import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createInterface, type Interface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Command } from './peers.ts';

const DEADLINE_MS = 180_000;

export interface Outcome<Output> {
  readonly output: Output;
  /** Known on Linux only, and only for a child that is still running after it has printed. */
  readonly peakRssMb: number | undefined;
}

/** What the runner has of a child while it runs. */
export interface Conversation {
  readonly lines: Interface;
  say(line: string): void;
  /** Aborts when the child has printed its result, or has ended. */
  readonly signal: AbortSignal;
}

export interface ChildOptions {
  readonly deadlineMs?: number;
  /** Runs beside the child, and is awaited. If it fails first, so does the run. */
  readonly converse?: ((child: Conversation) => Promise<void>) | undefined;
}

/** Runs a program with `input` as its last argument, in JSON, until it prints a JSON object on a line. */
export async function runChild<Output>(
  [program, ...args]: Command,
  input: unknown,
  { deadlineMs = DEADLINE_MS, converse }: ChildOptions = {},
): Promise<Outcome<Output>> {
  const child = spawn(program, [...args, JSON.stringify(input)], {
    timeout: deadlineMs,
    killSignal: 'SIGKILL',
  });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors = (errors + chunk).slice(-2000);
  });
  const ended = once(child, 'close').catch((error: Error) => {
    errors = error.message;
  });
  const lines = createInterface(child.stdout);
  const over = new AbortController();
  // A write to a child that has ended fails, and its end is reported below.
  child.stdin.on('error', () => {});
  const say = (line: string) => void child.stdin.write(`${line}\n`);
  let failure: unknown;
  const conversation = converse?.({ lines, say, signal: over.signal }).catch((error) => {
    failure = error;
    child.kill('SIGKILL');
  });
  try {
    for await (const line of lines) {
      if (line.startsWith('{')) return { output: JSON.parse(line), peakRssMb: await peakRssMb(child.pid) };
    }
    await ended;
    if (failure) throw failure;
    throw new Error(
      child.killed
        ? `It took more than ${deadlineMs / 1000} s.`
        : `It ended with ${child.signalCode ?? child.exitCode} and no result.\n${errors}`,
    );
  } finally {
    over.abort();
    child.kill('SIGKILL');
    child.stdout.destroy();
    await Promise.all([ended, conversation]);
  }
}

/** The same for a Node script, which finds its input in `process.argv[2]`. */
export function runScript<Output>(script: URL, input: unknown): Promise<Outcome<Output>> {
  return runChild([process.execPath, fileURLToPath(script)], input);
}

/** A child's own `getrusage` would not do: its peak starts at the size of the process that spawned it. */
async function peakRssMb(pid: number | undefined): Promise<number | undefined> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kib = /^VmHWM:\s*(\d+)/m.exec(status)?.[1];
  return kib === undefined ? undefined : (Number(kib) * 1024) / 1e6;
}
