import { c2rustAgent } from '../../agent/c2rust/agent.js';
import { Log } from '../../agent/log.js';
import { grade } from '../../graders/grade.js';
import type { Grader } from '../../graders/grader.js';
import type { Row } from './measure.js';

const INPUTS = 2000;

/** Whether c2rust's translation, which nobody wrote to suit the grader, passes. It needs c2rust installed. */
export async function c2rustBaseline(grader: Grader): Promise<Row[]> {
  const agent = await c2rustAgent();
  const log = new Log(async () => {});
  await agent({ ...grader, grader: async () => grader, log, onActivity() {} });
  const { verdict, progress, probes } = await grade(grader, log.crate, { seed: 1, inputs: INPUTS });
  const passed = probes.filter(({ status }) => status === 'passed');
  return [
    {
      what: `Lines of ${grader.corpus.name} that pass after c2rust, against those in scope`,
      least: 1,
      ratio: progress.passing,
      detail: `${verdict}, ${passed.length} of ${probes.length} probes passed`,
    },
  ];
}
