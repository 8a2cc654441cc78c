import { readAssignment } from '../../store/log.js';
import { type Lane, samplesOf, VERDICTS } from '../../store/schedule.js';
import { InputError } from '../../system/errors.js';
import { requireAgent, requireJudge } from '../assignment.js';
import type { Worker } from '../worker.js';
import { queueName } from './queues.js';

/** The run may since have been given other models, or this machine a program. */
const RECHECK_MS = 30_000;

/** Says which lanes a worker can serve. It leaves to others one whose key or program it lacks, and fails no attempt. */
export function abilities({ store, onNotice }: Worker): (lane: Lane) => Promise<boolean> {
  const known = new Map<string, { isAble: boolean; at: number }>();
  return async (lane) => {
    const name = queueName(lane.run, lane.name);
    const earlier = known.get(name);
    if (earlier && Date.now() - earlier.at < RECHECK_MS) return earlier.isAble;
    let isAble = true;
    try {
      for (const id of await samplesOf(store, lane)) {
        const assignment = await readAssignment(store, id);
        if (lane.name === VERDICTS) requireJudge(assignment);
        else await requireAgent(store, assignment);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (earlier?.isAble !== false)
        onNotice?.(`leaving ${lane.name} in ${lane.run} to other workers: ${error.message}`);
      isAble = false;
    }
    known.set(name, { isAble, at: Date.now() });
    return isAble;
  };
}
