// Follows the README and the tutorial as a reader would, on the oldest Node that we support:
// - A JavaScript block is a file, and its first line is a comment with its name. One that imports another file of its
//   page is fenced as `jsx`, because `pnpm check:samples` compiles each `js` block alone. Its types are checked here.
// - A shell block is run, and the lines of a `text` block after it must all be in its output.
// - A command that does not end by itself says so in a comment.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, inject, type TestContext, test, vi } from 'vitest';
import { ROOT } from '../src/workspace.ts';
import { sh, userEnv, writeFiles } from './shell.ts';

/** The test's own tarball and broker take the place of these two. */
const GIT_URL = 'git+file:///path/to/xkafka';
const ADDRESS = '127.0.0.1:9092';

const WAIT = { timeout: 60_000 };

/** The lines of an output, without their times and the widths of their columns. */
const linesOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) =>
      line
        .replace(/\d{4}-\S+Z/, 'TIME')
        .replace(/\s+/g, ' ')
        .trim(),
    );

/** Partitions are read in any order, so lines are compared sorted. Those that the page leaves out are ignored. */
function expectShown(output: string, shown: string): void {
  const expected = linesOf(shown).sort();
  const found = linesOf(output).filter((line) => expected.includes(line));
  expect(found.sort(), output).toEqual(expected);
}

/** Runs a command in a process group of its own, as a terminal does, so that Ctrl-C reaches its children too. */
function openTerminal(command: string, cwd: string, env: NodeJS.ProcessEnv, context: TestContext) {
  const child = spawn('bash', ['-c', `exec ${command}`], { cwd, env, detached: true });
  const closed = once(child, 'close');
  const end = (signal: NodeJS.Signals) => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
    return closed;
  };
  const terminal = { output: '', interrupt: () => end('SIGINT') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (terminal.output += chunk));
  context.onTestFinished(async () => void (await end('SIGKILL')));
  return terminal;
}

/** Gives the folder that the reader ends up with, and how many outputs were compared. */
async function follow(page: string, context: TestContext) {
  const folder = mkdtempSync(join(inject('scratch'), 'reader-'));
  const env = { ...userEnv(inject('nodes')[0].path), KAFKA_BROKERS: undefined, NO_COLOR: '1' };
  const [tarball] = globSync(join(inject('tarballs'), 'xkafka-*.tgz'));
  const blocks = new MarkdownIt()
    .parse(readFileSync(join(ROOT, page), 'utf8'), {})
    // The commands with pnpm are for a clone, and CI runs them itself.
    .filter(({ type, content }) => type === 'fence' && !content.includes('pnpm'));
  let address = '';
  let exports = '';
  let outputs = 0;

  for (const [index, { info, content }] of blocks.entries()) {
    const code = content.replace(GIT_URL, tarball).replace(ADDRESS, address);
    const shown = blocks[index + 1]?.info === 'text' ? blocks[index + 1].content : undefined;
    if (info === 'text') {
      expect(blocks[index - 1].info).toBe('sh');
      outputs++;
    } else if (info !== 'sh') {
      expect(code).toMatch(/^\/\/ [\w.-]+js\n/);
      writeFiles(folder, { [code.slice(3, code.indexOf('\n'))]: code });
    } else if (code.startsWith('export ')) {
      exports += code;
    } else if (code.includes('# Leave this running.')) {
      const broker = openTerminal(code.replace('#', '--port 0 #'), folder, env, context);
      await vi.waitFor(() => expect(broker.output).toMatch(/KAFKA_BROKERS=\S+\n/), WAIT);
      address = /KAFKA_BROKERS=(\S+)/.exec(broker.output)[1];
    } else if (code.includes('# Stop it with Ctrl-C.')) {
      const service = openTerminal(`bash -c '${exports}exec ${code}'`, folder, env, context);
      await vi.waitFor(() => expectShown(service.output, shown), WAIT);
      expect(await service.interrupt(), service.output).toEqual([0, null]);
    } else {
      const output = await sh(exports + code, folder, env);
      if (shown) expectShown(output, shown);
    }
  }
  return { folder, outputs, run: (script: string) => sh(exports + script, folder, env) };
}

test.concurrent("the README's program runs as shown", async (context) => {
  expect(await follow('README.md', context)).toMatchObject({ outputs: 1 });
});

test.concurrent('the tutorial leads from an empty folder to a tested service', async (context) => {
  const { folder, outputs, run } = await follow('docs/tutorial.md', context);
  expect(outputs).toBe(4);
  // The page says that the service, once stopped, has committed every order.
  expect(await run('node_modules/.bin/xkafka consume orders --group billing --until-end')).toBe('');

  const types = `--types node --typeRoots '${join(ROOT, 'node_modules/@types')}' --skipLibCheck`;
  const loose = '--strict false --module nodenext --target es2023';
  await sh(`tsc --allowJs --checkJs --noEmit ${loose} ${types} *.js`, folder);
});
