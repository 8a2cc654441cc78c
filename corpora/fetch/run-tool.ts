import { execa } from 'execa';

const PATIENCE_MS = 15 * 60 * 1000;

/** Runs a program that needs the network, and so the user's own settings. Fails in the program's last words. */
export async function runTool(tool: string, args: string[], cwd: string): Promise<string> {
  const env = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
  const result = await execa(tool, args, { cwd, env, stdin: 'ignore', reject: false, timeout: PATIENCE_MS });
  if (!result.failed) return result.stdout;
  if (result.code === 'ENOENT') throw new Error(`${tool} is not installed`);
  const complaint = result.stderr.split('\n').find((line) => /^(fatal|error|E):/.test(line));
  throw new Error(complaint ?? (result.stderr.trim() || result.shortMessage));
}
