import { type Client, connectClient } from '../agent/mcp/client.js';
import type { McpSettings } from '../agent/settings.js';
import type { Corpus } from '../corpora/corpus.js';
import { buildCorpus, type Machinery } from '../graders/grader.js';
import { checkSanitizers } from '../graders/oracle/canary.js';
import { type AttemptRow, addAttempts, attemptsOf } from '../store/attempts.js';
import { putBlobs } from '../store/blobs.js';
import { type Claim, claimAttempt, type Standing, standingOf } from '../store/claims.js';
import type { Assignment } from '../store/events.js';
import { appendEvents, readAssignment } from '../store/log.js';
import { openStore } from '../store/open.js';
import { planRun } from '../store/runs.js';
import { setPostponed } from '../store/schedule.js';
import type { LoggedState, Store } from '../store/schema.js';
import { InputError } from '../system/errors.js';
import { loadPacked } from './assignment.js';
import { recordingErrors, translate } from './attempt.js';
import { holding } from './hold.js';
import { startMachinery } from './machinery.js';
import { requireRun } from './results.js';
import { unpackCorpus } from './stored-corpus.js';
import { gradeForVerdict } from './verdict.js';
import { startWorker, type WorkOptions } from './worker.js';

export type McpRequest = { corpus: string; settings: McpSettings; inputs?: number } | { resume: string | undefined };

/** `open` stores the attempt if it is new, and returns its id. */
type Plan = { corpus: Corpus; assignment: Assignment; open: (store: Store) => Promise<string> };

/**
 * Serves one attempt to the MCP client on standard input and output, until that has hung up and no verdict is under
 * way. Nothing is stored before its first call of a tool. Work may be left running, so the process should then exit.
 */
export async function serveAttempt(request: McpRequest, options: WorkOptions = {}): Promise<LoggedState | undefined> {
  const plan = await ('resume' in request ? planResumed(request.resume) : planNew(request));
  await using machinery = await startMachinery(options);
  const analysis = buildCorpus(plan.corpus, machinery.toolchain).then(async ({ analysis }) => {
    await checkSanitizers(machinery.toolchain);
    return analysis;
  });
  const client = connectClient(plan.corpus, analysis, (plan.assignment.settings as McpSettings).limits.attempt);
  // A corpus that does not build is refused at once, but a client that leaves is not kept waiting for it.
  if (!(await Promise.race([client.hasCalled, analysis.then(() => client.hasCalled)]))) return undefined;
  await analysis;
  const state = await attemptWith(client, plan, machinery, options);
  await client.hungUp;
  return state;
}

async function attemptWith(
  client: Client,
  plan: Plan,
  machinery: Machinery,
  options: WorkOptions,
): Promise<LoggedState> {
  const { corpus, assignment } = plan;
  await using store = await openStore();
  const { id, run, event_count } = await standingOf(store, await plan.open(store));
  await using worker = await startWorker(store, machinery, run, options);
  // Another process may have finished it since we looked.
  const claim = (await claimAttempt(store, id, worker.heartbeat.worker, requireOpen)) as Claim;
  await setPostponed(store, id, 'needs-client');
  if (event_count > 1) await appendEvents(store, claim, [{ type: 'assignment', ...assignment }]);

  await client.actIn(async (agent) => {
    await holding(worker, claim, (attempt) =>
      recordingErrors(attempt, async () => {
        await translate(worker, attempt, corpus, agent);
        await gradeForVerdict(worker, attempt, corpus, assignment);
      }),
    );
  });
  return (await standingOf(store, id)).state;
}

async function planNew({ corpus: name, settings, inputs }: Extract<McpRequest, { corpus: string }>): Promise<Plan> {
  const { corpus, reference, blobs } = await loadPacked(name);
  const assignment: Assignment = { corpus: reference, settings, inputs };
  const open: Plan['open'] = (store) =>
    planRun(store, undefined, async (transaction, run) => {
      await putBlobs(transaction, blobs);
      const [id = ''] = await addAttempts(transaction, run, [{ assignment, repeat: 1 }]);
      return id;
    });
  return { corpus, assignment, open };
}

async function planResumed(name: string | undefined): Promise<Plan> {
  const run = await requireRun(name, 'resume');
  await using store = await openStore();
  const [{ id }] = (await attemptsOf(store, run)) as [AttemptRow];
  requireOpen(await standingOf(store, id));
  const assignment = await readAssignment(store, id);
  return { corpus: await unpackCorpus(store, assignment.corpus.stored), assignment, open: async () => id };
}

function requireOpen({ id, run, agent, state, has_stopped, isHeld }: Standing): true {
  if (agent !== 'mcp') {
    throw new InputError(`${run} was not served over MCP. To go on with it: translate-eval resume ${run}`);
  }
  if (has_stopped) {
    const advice = state === 'graded' ? '' : ` To grade it: translate-eval resume ${run}`;
    throw new InputError(`${id} has stopped, and takes no more calls.${advice}`);
  }
  if (isHeld) throw new InputError(`Another process holds ${id}. Try again when it has ended.`);
  return true;
}
