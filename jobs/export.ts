import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { formatRecording } from '../agent/model/replay.js';
import { runtimeFiles } from '../graders/build/runtime.js';
import { type Candidate, PROGRAM_ROOT } from '../graders/candidate.js';
import { findOneAttempt } from '../store/choose.js';
import type { AttemptEvent } from '../store/events.js';
import { readEvents } from '../store/log.js';
import { openStore } from '../store/open.js';
import { InputError } from '../system/errors.js';
import { writeFiles } from '../system/files.js';
import { isAgents } from './attempt.js';
import { requireRun } from './results.js';

export type ExportOptions = { run?: string; attempt?: string; format: 'crate' | 'recording' | 'answers'; out: string };

/** Returns the id of the attempt that it wrote out. It never overwrites anything. */
export async function exportAttempt({ run, attempt, format, out }: ExportOptions): Promise<string> {
  const name = await requireRun(run, 'export');
  await using store = await openStore();
  const { id, corpus, agent } = await findOneAttempt(store, name, attempt);
  const events = await readEvents(store, id);
  if ((agent === 'predict-output') !== (format === 'answers')) {
    throw new InputError(
      format === 'answers'
        ? `${id} is a translation, and only predict-output gives answers.`
        : `${id} predicted outputs, and has no ${format}. To get what it said: --format answers`,
    );
  }
  if (format === 'answers') await exportAnswers(events, out);
  else await (format === 'crate' ? exportCrate(events, corpus, out) : exportRecording(events, out));
  return id;
}

async function exportCrate(events: AttemptEvent[], corpus: string, folder: string): Promise<void> {
  const snapshot = events.findLast((event) => event.type === 'snapshot');
  if (!snapshot) throw new InputError('That attempt has written no Rust yet.');
  const isTaken = existsSync(folder) && (await readdir(folder).catch(() => [folder])).length > 0;
  if (isTaken) throw new InputError(`${folder} is not an empty folder. Name a new one.`);
  await writeCrate(folder, corpus, snapshot.files);
}

/** Writes a candidate as a cargo project, with the te_probe crate that its probes need. */
export async function writeCrate(folder: string, corpus: string, candidate: Candidate): Promise<void> {
  const runtime = Object.entries(await runtimeFiles()).filter(([path]) => !path.startsWith('c/'));
  await writeFiles(folder, {
    'Cargo.toml': manifestFor(corpus, PROGRAM_ROOT in candidate),
    '.gitignore': 'target/\n',
    ...candidate,
    ...Object.fromEntries(runtime.map(([path, content]) => [`te_probe/${path}`, content])),
  });
}

/** Writes an attempt's model turns, for `--agent replay`. */
async function exportRecording(events: AttemptEvent[], path: string): Promise<void> {
  const turns = events.filter((event) => event.type === 'turn');
  if (turns.length === 0) throw new InputError('That attempt has no turns to record.');
  await writeNewFile(path, formatRecording(turns));
}

async function exportAnswers(events: AttemptEvent[], path: string): Promise<void> {
  const { transcriptOf } = await import('../agent/output-prediction/transcript.js');
  const transcript = transcriptOf(events.filter(isAgents));
  if (!transcript) throw new InputError('That attempt has been asked nothing yet.');
  await writeNewFile(path, `${JSON.stringify(transcript, null, 2)}\n`);
}

async function writeNewFile(path: string, text: string): Promise<void> {
  if (existsSync(path)) throw new InputError(`${path} exists already. Name a new file.`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

function manifestFor(corpus: string, hasProgram: boolean): string {
  return `[package]
name = "${corpus.replace(/[^\w-]/g, '-').replace(/^(?=\d)/, 'c-')}"
version = "0.1.0"
edition = "2024"
${hasProgram ? '\n# As src/main.rs names it.\n[lib]\nname = "candidate"\n' : ''}
# Only the probes module needs this. Delete both, and a plain library is left.
[dependencies]
te_probe = { path = "te_probe" }

# As it was graded.
[profile.release]
overflow-checks = true

[workspace]
`;
}
