import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { type Candidate, readCandidate } from '../../graders/candidate.js';
import type { RunStatus } from '../../store/status.js';
import { scratchFolder, writeFiles } from '../../system/files.js';
import { CLI, median, type Row } from './measure.js';

const ATTEMPTS = 32;
const TURNS = 30;
const ANSWER_MS = 1000;
const SAMPLE_MS = 100;

/** One process, from the first turn to the last verdict. The model writes a right crate, and then 8 KB in each turn. */
export async function manyAttempts(corpus: string): Promise<Row[]> {
  const crate = await readCandidate(join(corpus, 'right'));
  let [asked, waiting] = [0, 0];
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: unknown[] };
    const answer = JSON.stringify(
      completionOf(messages.length <= 2 ? crate : { [`src/notes_${++asked % 5}.rs`]: `// ${asked}\n`.repeat(1200) }),
    );
    waiting++;
    await sleep(ANSWER_MS);
    waiting--;
    response.end(answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  using scratch = scratchFolder();
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const limits = { turns: TURNS, step: { turns: TURNS } };
  const batch = {
    name: 'many',
    corpora: [corpus],
    models: ['m'],
    base_url,
    repeats: ATTEMPTS,
    concurrency: ATTEMPTS,
    inputs: 10_000,
    limits,
  };
  await writeFiles(scratch.path, { 'batch.yaml': JSON.stringify(batch) });
  const running = execa(process.execPath, [CLI, 'run', join(scratch.path, 'batch.yaml'), '--json']);

  let peakKilobytes = 0;
  const samples: number[] = [];
  const timer = setInterval(() => {
    peakKilobytes = Math.max(peakKilobytes, peakOf(running.pid));
    if (waiting > 0) samples.push(waiting);
  }, SAMPLE_MS);
  const { stdout } = await running.finally(() => {
    clearInterval(timer);
    server.close();
  });
  const { verdicts } = JSON.parse(stdout) as RunStatus;
  if (verdicts.solved !== ATTEMPTS) throw new Error(`Not all attempts were solved: ${JSON.stringify(verdicts)}`);

  const atOnce = median(samples, (sample) => sample);
  return [
    {
      what: `Peak memory with ${ATTEMPTS} attempts going, against 1 GB`,
      most: 1,
      ratio: (peakKilobytes * 1024) / 1e9,
      detail: `${Math.round((peakKilobytes * 1024) / 1e6)} MB`,
    },
    {
      what: 'Their calls that wait for the model at once, against all',
      least: 0.9,
      ratio: atOnce / ATTEMPTS,
      detail: `${atOnce} of ${ATTEMPTS}`,
    },
  ];
}

function completionOf(files: Candidate): object {
  const tool_calls = Object.entries(files).map(([path, content]) => ({
    function: { name: 'write_file', arguments: JSON.stringify({ path, content }) },
  }));
  return { choices: [{ finish_reason: 'tool_calls', message: { role: 'assistant', content: null, tool_calls } }] };
}

/** Of the process and its threads, without its children. */
function peakOf(pid: number | undefined): number {
  try {
    return Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  } catch {
    // It has just ended.
    return 0;
  }
}
