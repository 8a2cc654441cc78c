import { z } from 'zod';
import type { Candidate } from '../../graders/candidate.js';
import { describeQuality } from '../../graders/quality/describe.js';
import { describeSpeed } from '../../graders/speed/describe.js';
import { paragraphs } from '../../system/text.js';
import { type AgentEvent, ofType } from '../events.js';
import type { Practice } from '../practice.js';
import { prompt } from '../prompts.js';
import type { Tool } from '../tools.js';
import { type Opening, outlineOf } from './prompt.js';

/** The optional last step, for a crate that practice finds solved. */
export async function optimiseOpening(practice: Practice, crate: Candidate): Promise<Opening | undefined> {
  if ((await practice.grade()).verdict !== 'solved') return undefined;
  const brief = prompt('optimise-brief.md');
  const whole = prompt('optimise.md', { brief, measures: await measuresOf(practice), outline: outlineOf(crate) });
  return { title: 'optimise', prompt: whole, brief, isOptimising: true };
}

/** Whether that step has begun. None follows it. */
export function isOptimising(events: readonly AgentEvent[]): boolean {
  return ofType(events, 'step').at(-1)?.isOptimising === true;
}

/** Only that step has it. */
export const MEASURE: Tool = {
  name: 'measure',
  description:
    "Runs `test`, and if that passes, gives the crate's speed against the C on each workload, and its quality.",
  schema: z.object({}),
  async run(_, { practice }) {
    if ((await practice.grade()).verdict === 'solved') return { text: await measuresOf(practice), isGood: true };
    const { text } = await practice.report();
    return { text: paragraphs('The crate is no longer solved, so it was not measured.', text), isGood: false };
  },
};

async function measuresOf(practice: Practice): Promise<string> {
  const { speed, quality } = await practice.assess();
  return paragraphs(speed && describeSpeed(speed), quality && describeQuality(quality));
}
