import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelOf } from '../../../agent/settings.js';
import { type Logged, lastOf } from '../../../store/logged.js';
import { harmlessJson } from '../../../system/harmless-json.js';
import { VERSION } from '../../../system/version.js';
import { fileName } from '../inside.js';
import { ATTEMPTS } from '../tables/attempts.js';
import { GRADES } from '../tables/grades.js';
import { stepsOf } from './steps.js';
import type { Trajectory } from './trajectory.js';

export async function writeTrajectories(attempts: AsyncIterable<Logged>, folder: string): Promise<void> {
  for await (const attempt of attempts) writeTrajectory(attempt, join(folder, fileName(`${attempt.id}.json`)));
}

export function writeTrajectory(attempt: Logged, path: string): void {
  writeFileSync(path, harmlessJson(trajectoryOf(attempt), 2));
}

function trajectoryOf(attempt: Logged): Trajectory {
  const { id, assignment, events } = attempt;
  const [row = {}] = ATTEMPTS.rowsOf(attempt);
  const total = (column: string): number | undefined => (row[column] as number | null) ?? undefined;
  const steps = stepsOf(attempt);
  return {
    schema_version: 'ATIF-v1.8',
    session_id: id,
    trajectory_id: id,
    agent: {
      name: `translate-eval/${assignment.settings.agent}`,
      version: lastOf(events, 'start')?.evaluator ?? VERSION,
      model_name: modelOf(assignment.settings) ?? undefined,
    },
    steps,
    final_metrics: {
      total_prompt_tokens: total('input_tokens'),
      total_completion_tokens: total('output_tokens'),
      total_cached_tokens: total('cached_tokens'),
      total_cost_usd: total('cost'),
      total_steps: steps.length,
    },
    extra: { attempt: row, grades: GRADES.rowsOf(attempt) },
  };
}
