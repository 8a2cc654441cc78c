import { type Client, connectClient } from '../agent/mcp/client.js';
import type { McpSettings } from '../agent/settings.js';
import { corpusSource } from '../corpora/catalog.js';
import { type Corpus, loadCorpus } from '../corpora/corpus.js';
import { buildCorpus, type Machinery } from '../graders/grader.js';
import { checkSanitizers } from '../graders/oracle/canary.js';
import { type Claim, claimAttempt } from '../store/claims.js';
import type { Assignment } from '../store/events.js';
import { appendEvents, readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import { createRun } from '../store/runs.js';
import { type AttemptStatus, type RunStatus, runStatus } from '../store/status.js';
import { InputError } from '../system/errors.js';
import { runAttempt } from './attempt.js';
import { startMachinery } from './machinery.js';
import { requireRun } from './results.js';
import { assignedCorpus } from './resume.js';
import { startWorker, type Worker, type WorkOptions } from './worker.js';

export type McpRequest = { corpus: string; settings: McpSettings; inputs?: number } | { resume: string | undefined };

/** `take` stores or claims the attempt. */
type Plan = {
  corpus: Corpus;
  settings: McpSettings;
  inputs?: number;
  take: (worker: Worker) => Promise<{ run: string; claim: Claim }>;
};

/**
 * Serves one attempt to the MCP client on standard input and output, until that has hung up and no verdict is under
 * way. Nothing is stored before its first call of a tool. Work may be left running, so the process should then exit.
 */
export async function serveAttempt(request: McpRequest, options: WorkOptions = {}): Promise<RunStatus | undefined> {
  const plan = await ('resume' in request ? planResumed(request.resume) : planNew(request));
  await using machinery = await startMachinery(options);
  const analysis = buildCorpus(plan.corpus, machinery.toolchain).then(async ({ analysis }) => {
    await checkSanitizers(machinery.toolchain);
    return analysis;
  });
  const client = connectClient(plan.corpus, analysis, plan.settings.limits.attempt);
  // A corpus that does not build is refused at once, but a client that leaves is not kept waiting for it.
  if (!(await Promise.race([client.hasCalled, analysis.then(() => client.hasCalled)]))) return undefined;
  await analysis;
  const status = await attemptWith(client, plan, machinery, options);
  await client.hungUp;
  return status;
}

async function attemptWith(client: Client, plan: Plan, machinery: Machinery, options: WorkOptions): Promise<RunStatus> {
  const { corpus, inputs } = plan;
  await using store = await openStore();
  await using worker = await startWorker(store, machinery, options);
  const { run, claim } = await plan.take(worker);
  await client.actIn((agent) => runAttempt(worker, claim, { corpus, inputs, agent }));
  return await runStatus(store, run);
}

async function planNew({ corpus: name, settings, inputs }: Extract<McpRequest, { corpus: string }>): Promise<Plan> {
  const corpus = await loadCorpus(name);
  const assignment: Assignment = {
    corpus: { name: corpus.name, source: corpusSource(name), hash: corpus.hash },
    settings,
    inputs,
  };
  const take: Plan['take'] = async ({ store, heartbeat }) => {
    const { run, attempts } = await createRun(store, heartbeat.worker, [{ assignment }]);
    return { run, claim: attempts[0]?.claim as Claim };
  };
  return { corpus, settings, inputs, take };
}

async function planResumed(name: string | undefined): Promise<Plan> {
  const status = await requireRun(name, 'resume');
  const { run } = status;
  const { id, state } = requireOpen(status);
  const heldElsewhere = new InputError(`Another process holds ${id}. Try again when it has ended.`);
  if (state === 'planned' || state === 'running') throw heldElsewhere;

  await using reader = await openStore();
  const assignment = await readAssignment(reader, id);
  const corpus = await assignedCorpus(id, assignment);
  const take: Plan['take'] = async ({ store, heartbeat }) => {
    const claim = await claimAttempt(store, id, heartbeat.worker);
    if (!claim) throw heldElsewhere;
    // Another process may have finished it since we looked.
    requireOpen(await runStatus(store, run));
    await appendEvents(store, claim, [{ type: 'assignment', ...assignment }]);
    return { run, claim };
  };
  return { corpus, settings: assignment.settings as McpSettings, inputs: assignment.inputs, take };
}

function requireOpen({ run, attempts: [attempt] }: RunStatus): AttemptStatus {
  if (attempt?.agent !== 'mcp') {
    throw new InputError(`${run} was not served over MCP. To go on with it: translate-eval resume ${run}`);
  }
  if (attempt.stop === null || attempt.stop === 'error') return attempt;
  const advice = attempt.state === 'graded' ? '' : ` To grade it: translate-eval resume ${run}`;
  throw new InputError(`${attempt.id} has stopped (${attempt.stop}), and takes no more calls.${advice}`);
}
