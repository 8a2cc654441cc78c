import { sum } from '../../system/collections.js';
import type { Finished } from '../../system/sandbox.js';
import { excessIn } from '../build/runtime.js';
import type { OwnTests } from './result.js';

/** A test of ours, which is the last of each executable. */
type LastTest = { name: string; times: number };

const STARTED = /^running \d+ tests?$/gm;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/gm;
const TEST = /^test (\S.*?) \.\.\. ?(.*)$/gm;

const MOST_NAMED = 5;
const LONGEST_NAME = 100;

/** Tests have passed only if cargo says so and each executable ran to its end. */
export function readTestOutput(runs: Finished[], last: LastTest = { name: '', times: 0 }): OwnTests {
  const output = runs.map(({ stdout }) => stdout).join('\n');
  const summaries = [...output.matchAll(SUMMARY)];
  const lines = [...output.matchAll(TEST)].map(([, name = '', outcome = '']) => ({ name, outcome }));
  const own = lines.filter(({ name }) => name !== last.name);
  const hasEnded =
    lines.length - own.length === last.times && summaries.length === (output.match(STARTED) ?? []).length;

  const summed = (column: number): number => sum(summaries.map((summary) => Number(summary[column])));
  const listed = (start: string): number => own.filter(({ outcome }) => outcome.startsWith(start)).length;
  const counts = hasEnded
    ? { passed: summed(1) - last.times, failed: summed(2), ignored: summed(3) }
    : { passed: listed('ok'), failed: listed('FAILED'), ignored: listed('ignored') };

  const culprits = own.filter(({ outcome }) => !/^(ok|ignored)/.test(outcome)).slice(0, MOST_NAMED);
  const names = culprits.map(({ name }) => name.slice(0, LONGEST_NAME)).join(', ');
  if (runs.some(({ timedOut }) => timedOut)) return { status: 'timed-out', counts, detail: names || null };
  if (!hasEnded) {
    const excess = runs.map(({ stderr }) => excessIn(stderr)).find(Boolean);
    const how = excess ? `was stopped for ${excess.slice(0, LONGEST_NAME)}` : 'ended early';
    return { status: 'failed', counts, detail: `the process ${how}${names && `: ${names}`}` };
  }
  if (runs.some(({ ok }) => !ok) || counts.failed > 0) return { status: 'failed', counts, detail: names || null };
  return { status: counts.passed > 0 ? 'passed' : 'none', counts, detail: null };
}
