import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';

/** What to install before real Kafka can run here; empty when nothing is missing. */
export function missingTools(tools = ['java', 'javac', 'mvn']): string[] {
  return tools.filter((tool) => spawnSync('sh', ['-c', 'command -v "$0"', tool]).status !== 0);
}

/** Runs a program to its end and gives its output, which a failure carries in its message. */
export async function runTool(program: string, args: readonly string[], cwd?: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, timeout: 600_000, maxBuffer: 2 ** 26 })).stdout;
  } catch (cause) {
    const { code, stdout, stderr } = cause as { code?: string; stdout?: string; stderr?: string };
    if (code === 'ENOENT') throw new Error(`${program} is not on the PATH. Install it to run real Kafka.`);
    throw new Error(`${program} failed:\n${`${stdout}${stderr}`.slice(-2000)}`, { cause });
  }
}
