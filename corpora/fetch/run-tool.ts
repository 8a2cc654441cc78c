import { NOT_FOUND, startTethered } from '../../system/tether.js';

const PATIENCE_MS = 15 * 60 * 1000;

/** Runs a program that needs the network, and so the user's own settings. Fails in the program's last words. */
export async function runTool(tool: string, args: string[], cwd: string): Promise<string> {
  const env = { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
  const { ok, stdout, stderr, how, exitCode } = await startTethered({
    file: tool,
    args,
    cwd,
    env,
    timeoutMs: PATIENCE_MS,
  }).ended;
  if (ok) return stdout;
  if (exitCode === NOT_FOUND) throw new Error(`${tool} is not installed`);
  const complaint = stderr.split('\n').find((line) => /^(fatal|error|E):/.test(line));
  throw new Error(complaint ?? (stderr.trim() || `${tool} failed: ${how}`));
}
