import { Counter, Gauge, Registry } from 'prom-client';
import { gradeSchema } from '../../graders/result.js';
import { FRACTIONS } from '../../store/means.js';
import { STATES } from '../../store/schema.js';
import type { Reading } from './read.js';

type Labels = Record<string, string>;

/** One whose value is unknown is left out. */
type Sample = [labels: Labels, value: number | null];

type Metric = { help: string; labelNames: string[]; samples: (reading: Reading) => Sample[] };

type Entry = Reading['entries'][number];

/** Tokens and cost are gauges: one turn without a figure makes its attempt's total unknown, so their sums can fall. */
const METRICS: Record<string, Metric> = {
  attempts: ofEntriesBy('state', STATES, 'Attempts, by their state', ({ counts }, state) => counts[state]),
  graded_attempts: ofEntriesBy(
    'verdict',
    gradeSchema.shape.verdict.options,
    'Graded attempts, by their verdict',
    ({ verdicts }, verdict) => verdicts[verdict] ?? 0,
  ),
  queued_attempts: ofEntries('Attempts that wait for a worker, and not for resume', ({ queued }) => queued),
  stalled_attempts: ofEntries('Attempts that are interrupted, or long without news', ({ stalled }) => stalled),
  error_attempts: ofEntries('Attempts in which the evaluator or the endpoint failed', ({ errors }) => errors),
  turns_total: ofEntries('Turns that the model has taken', ({ turns }) => turns),
  tokens: ofEntries('Tokens, in and out, of the attempts whose count is known', ({ tokens }) => tokens),
  cost_dollars: ofEntries('Cost of the attempts whose cost is known', ({ cost }) => cost),
  unpriced_attempts: ofEntries('Attempts that asked a model, and whose cost is unknown', ({ unpriced }) => unpriced),
  progress_ratio: ofEntriesBy(
    'fraction',
    FRACTIONS,
    'Mean fraction over the attempts that have one, from practice or a verdict',
    (entry, fraction) => entry[fraction],
  ),
  cost_cap_dollars: ofRuns("The run's cap on its cost", ({ maxCost }) => maxCost),
  remaining_seconds: ofRuns('Estimate of the time that the run has left', ({ secondsLeft }) => secondsLeft),
  workers: { help: 'Live workers on all machines', labelNames: [], samples: ({ workers }) => [[{}, workers]] },
  omitted_attempts: {
    help: 'Attempts that no other metric counts, since many others changed later',
    labelNames: [],
    samples: ({ omitted }) => [[{}, omitted]],
  },
};

/** A new one for each scrape, so that no series outlives what it counts. */
export function registryOf(reading: Reading): Registry {
  const registry = new Registry();
  for (const [name, { help, labelNames, samples }] of Object.entries(METRICS)) {
    const settings = { name: `translate_eval_${name}`, help, labelNames, registers: [registry] };
    const metric = name.endsWith('_total') ? new Counter(settings) : new Gauge(settings);
    for (const [labels, value] of samples(reading)) if (value !== null) metric.inc(labels, value);
  }
  return registry;
}

function ofRuns(help: string, value: (run: Reading['runs'][number]) => number | null): Metric {
  const samples = ({ runs }: Reading): Sample[] => runs.map((each) => [{ run: harmless(each.run) }, value(each)]);
  return { help, labelNames: ['run'], samples };
}

function ofEntries(help: string, value: (entry: Entry) => number | null): Metric {
  const samples = ({ entries }: Reading): Sample[] => entries.map((entry) => [labelsOf(entry), value(entry)]);
  return { help, labelNames: ['run', 'agent', 'model'], samples };
}

function ofEntriesBy<Kind extends string>(
  label: string,
  kinds: readonly Kind[],
  help: string,
  value: (entry: Entry, kind: Kind) => number | null,
): Metric {
  const samples = ({ entries }: Reading): Sample[] =>
    entries.flatMap((entry) =>
      kinds.map((kind): Sample => [{ ...labelsOf(entry), [label]: kind }, value(entry, kind)]),
    );
  return { help, labelNames: ['run', 'agent', 'model', label], samples };
}

function labelsOf({ run, agent, model }: Entry): Labels {
  return { run: harmless(run), agent, model: harmless(model ?? '') };
}

/** The format lets control characters through, and they would steer the terminal of whoever reads it with curl. */
function harmless(name: string): string {
  return name.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
