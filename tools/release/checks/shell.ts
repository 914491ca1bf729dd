import { exec } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../src/workspace.ts';

/** A user's environment, with `node` as its Node: nothing of the checkout's tools, or of the script that runs us. */
export function userEnv(node: string): NodeJS.ProcessEnv {
  const own =
    /^(npm_(package|lifecycle|command|execpath|node_execpath|config_user_agent)|NODE_(PATH|OPTIONS|ENV))/;
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name))),
    PATH: [dirname(node), ...path].join(delimiter),
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
    npm_config_prefer_offline: 'true',
  };
}

/** Runs a Bash script, and gives its output. A failure carries all that it printed. */
export async function sh(script: string, cwd: string, env = process.env): Promise<string> {
  try {
    const { stdout } = await promisify(exec)(`set -eo pipefail\n${script}`, { cwd, env, shell: 'bash' });
    return stdout.trim();
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${(error as { stdout?: string }).stdout}`);
  }
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Makes `folder` a repository whose one commit is the working tree as it is now. */
export async function snapshot(folder: string): Promise<void> {
  const paths = await sh('git ls-files -z --cached --others --exclude-standard', ROOT);
  for (const path of paths.split('\0')) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  }
  await sh('git init -q -b main', folder);
  await commitAll(folder);
}

export async function commitAll(folder: string): Promise<void> {
  const settings = '-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false';
  await sh(`git add -A; git ${settings} commit -q --allow-empty -m Snapshot`, folder);
}

/** After this line, a forgotten tarball fails the install. */
export const closeScope = () => `${documented('Only what you use').split('\n')[0]}\n`;

/** The first shell block under a heading of docs/installing.md, so that what the page says is what is tested. */
export function documented(heading: string): string {
  const page = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');
  const block = new RegExp(`^#+ ${heading}$.*?^\`\`\`sh\\n(.*?)^\`\`\``, 'ms').exec(page)?.[1];
  if (!block) throw new Error(`docs/installing.md has no shell block under "${heading}".`);
  return block;
}
