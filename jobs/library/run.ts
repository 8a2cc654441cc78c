import type { AttemptEvent } from '../../store/events.js';
import type { RunStatus } from '../../store/status.js';
import type { BatchSettings } from '../batch/batch-settings.js';
import { batchRequest } from '../batch/request.js';
import { type ResumeOptions as AllResumeOptions, resume as resumeRun } from '../resume.js';
import { run as runRequest } from '../run.js';
import type { DispatchOptions } from '../schedule/dispatch.js';
import { checkOptions } from './options.js';
import { readStatus } from './read.js';

export type RunOptions = Pick<DispatchOptions, 'threads' | 'sandbox' | 'detach' | 'onActivity' | 'onNotice'> & {
  /** Called with each event once it is stored. */
  onEvent?: (event: AttemptEvent, attempt: { id: string; corpus: string }) => void;
};

export type ResumeOptions = RunOptions & Pick<AllResumeOptions, 'baseUrl' | 'modelsFile' | 'cancelled'>;

/** Runs a batch, given as a file's path or as its settings, or what it still lacks. An attempt's error is in its status. */
export async function run(batch: string | BatchSettings, options: RunOptions = {}): Promise<RunStatus> {
  checkOptions('run', options);
  return await readStatus(await runRequest(await batchRequest(batch), options));
}

/** Goes on with the attempts of that run, or of the latest, that have no verdict. */
export async function resume(name?: string, options: ResumeOptions = {}): Promise<RunStatus> {
  checkOptions('resume', options);
  return await readStatus(await resumeRun(name, options));
}
