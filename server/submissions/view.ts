import type { Grade } from '../../graders/result.js';
import type { Store } from '../../store/schema.js';
import { findSubmission, gradesOf, type Tracked } from '../../store/submissions.js';
import { NotFoundError } from '../../system/errors.js';
import { type ListedSubmission, type OpenGrade, openGradeSchema, type ShownSubmission } from './schema.js';

/** The fault's own words may name the server's files, or quote the verdict's inputs. */
const OUR_FAULT = 'It does not count against you. Whoever runs the server can see why.';

/** Another's submission looks the same as none. */
export async function showSubmission(store: Store, submitter: string, id: string): Promise<ShownSubmission> {
  const found = await findSubmission(store, submitter, id);
  if (!found)
    throw new NotFoundError(`You have no submission ${JSON.stringify(id)}. GET /api/submissions lists yours.`);
  const shown = listed(found);
  const { final, practice } = shown.state === 'graded' && found.attempt ? await gradesOf(store, found.attempt) : {};
  return { ...shown, grade: final ? openGrade(final, practice) : null };
}

export function listed(submission: Tracked): ListedSubmission {
  const { id, submitter, label, corpus, attempt, summary } = submission;
  const state = stateOf(submission);
  const graded = state === 'graded' ? summary : undefined;
  const fault = attempt === null ? 'The server could not get its corpus ready.' : 'The server could not grade it.';
  return {
    ...{ id, submitter, label, corpus },
    corpusVersion: summary?.grades.at(-1)?.corpusHash ?? summary?.scoring.assignment?.corpus.hash ?? null,
    ...{ attempt, createdAt: submission.created_at, ignored: JSON.parse(submission.ignored), state },
    verdict: state === 'errored' ? 'error' : (graded?.verdict ?? null),
    progress: graded?.progress ?? null,
    error: state === 'errored' ? `${fault} ${OUR_FAULT}` : null,
  };
}

function stateOf({ isGivenUp, summary }: Tracked): ListedSubmission['state'] {
  if (isGivenUp || summary?.verdict === 'error' || summary?.state === 'errored') return 'errored';
  if (!summary || summary.state === 'planned') return 'queued';
  return summary.state === 'running' ? 'grading' : summary.state;
}

/** Of a failed probe it tells only that: its count and its reason depend on the secret inputs, and the Rust has a say in both. */
function openGrade(final: Grade, practice: Grade | undefined): OpenGrade {
  const probes = final.probes.map(({ status, inputs, reason, ...probe }) => {
    const practised = status === 'failed' ? practice?.probes.find(({ name }) => name === probe.name) : undefined;
    return {
      ...{ name: probe.name, final: probe.final, status },
      inputs: status === 'passed' ? inputs : null,
      reason: (status === 'missing' && reason) || null,
      counterexample: practised?.counterexample ?? null,
    };
  });
  return openGradeSchema.parse({ ...final, probes, speed: final.speed?.ratio ?? null });
}
