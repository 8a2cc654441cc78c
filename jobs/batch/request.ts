import { dirname, resolve } from 'node:path';
import type { Budget, Limits } from '../../agent/limits.js';
import { type Endpoint, endpointFor, MODELS_FILE } from '../../agent/model/endpoint.js';
import { DEFAULT_QUESTIONS } from '../../agent/output-prediction/question.js';
import type { AgentSettings } from '../../agent/settings.js';
import { catalogName } from '../../corpora/catalog.js';
import { DEFAULT_POLICY, type Policy } from '../../store/runs.js';
import { findSavedFile } from '../../system/saved-file.js';
import type { RunRequest } from '../plan.js';
import { type Batch, type BatchAgent, readBatchFile } from './batch-file.js';
import { type BatchSettings, parseBatchSettings } from './batch-settings.js';

/** From the command line, in place of what the file says. */
export type Overrides = { inputs?: number; baseUrl?: string; modelsFile?: string; policy?: Partial<Policy> };

/** No one is there to resume a batch. */
const RETRIES = 3;

/** What a batch asks for. A file's relative paths are meant from its own folder, and others from the working folder. */
export async function batchRequest(source: string | BatchSettings, overrides: Overrides = {}): Promise<RunRequest> {
  const isFile = typeof source === 'string';
  const batch = isFile ? await readBatchFile(source) : parseBatchSettings(source);
  const folder = isFile ? dirname(resolve(source)) : process.cwd();
  const modelsFile = overrides.modelsFile ?? modelsFileOf(batch, folder);
  const where = { modelsFile, fallbackUrl: overrides.baseUrl ?? batch.base_url };
  const endpoints: Endpoint[] = [];
  for (const name of batch.models) endpoints.push(await endpointFor(name, where));
  const {
    concurrency = DEFAULT_POLICY.concurrency,
    retries = RETRIES,
    max_run_cost: maxCost,
    builds,
    verdicts,
  } = batch;
  return {
    name: batch.name,
    corpora: batch.corpora.map((corpus) => catalogName(corpus, folder) ?? resolve(folder, corpus)),
    variants: batch.variants && { recipes: batch.variants, seed: batch.variant_seed },
    translators: batch.agents.flatMap((entry) => settingsOf(entry, batch, endpoints, folder)),
    judge: batch.judge === undefined ? undefined : await endpointFor(batch.judge, where),
    repeats: batch.repeats,
    inputs: overrides.inputs ?? batch.inputs,
    policy: { concurrency, retries, maxCost, builds, verdicts, ...overrides.policy },
  };
}

function modelsFileOf({ models_file: named }: Batch, folder: string): string | undefined {
  return named === undefined ? findSavedFile(folder, MODELS_FILE) : resolve(folder, named);
}

function settingsOf(entry: BatchAgent, batch: Batch, endpoints: Endpoint[], folder: string): AgentSettings[] {
  const {
    agent,
    recording,
    command = '',
    share = [],
    share_writable: shareWritable = [],
    env = [],
    model: label,
  } = entry;
  const limits = limitsOf(entry.limits ?? batch.limits);
  switch (agent) {
    case 'loop':
      return endpoints.map((endpoint) => ({ agent, endpoint, limits, optimise: batch.optimise || undefined }));
    case 'one-shot':
      return endpoints.map((endpoint) => ({ agent, endpoint, limits }));
    case 'predict-output': {
      const { questions = DEFAULT_QUESTIONS } = batch;
      return endpoints.map((endpoint) => ({ agent, endpoint, limits: { ...limits, step: {} }, questions }));
    }
    case 'replay':
      return [{ agent, recording: recording && resolve(folder, recording), limits }];
    case 'command':
      return [{ agent, command, folder, share, shareWritable, env, label, limits }];
    case 'none':
    case 'c2rust':
      return [{ agent }];
  }
}

function limitsOf({ step = {}, ...attempt }: Batch['limits']): Limits {
  const budgetOf = ({ time, ...rest }: typeof step): Budget => (time === undefined ? rest : { ...rest, seconds: time });
  return { attempt: budgetOf(attempt), step: budgetOf(step) };
}
