import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newCli } from '../../support/cli.js';
import { addRun, exported, textsIn } from '../../support/export.js';
import { attempt, settingsOf } from '../../support/results.js';
import { sampleCli } from '../../support/sample.js';
import { turn } from '../../support/store.js';

const PLAN = { type: 'plan', steps: ['a', 'b'], system: 'rules', promptsHash: '' };
const LIMITS = { attempt: {}, step: {} };
const step = (title) => ({ type: 'step', title, prompt: `do ${title}`, brief: '' });
const call = (id, written = '{}') => ({ id, name: 'check', arguments: written });
const result = (callId, output) => ({ type: 'tool-result', callId, output, isError: false, seconds: 1 });
const outline = ({ steps }) => steps.map(({ source, message }) => `${source}: ${message}`);

/** What the format demands beyond its types. */
function valid(text) {
  const trajectory = JSON.parse(text);
  const { steps } = trajectory;
  expect(trajectory).toMatchObject({ schema_version: 'ATIF-v1.8', final_metrics: { total_steps: steps.length } });
  expect(steps.length).toBeGreaterThan(0);
  const ids = steps.flatMap(({ tool_calls = [] }) => tool_calls.map(({ tool_call_id }) => tool_call_id));
  expect(new Set(ids).size).toBe(ids.length);
  for (const [index, { step_id, source, tool_calls, observation, metrics, llm_call_count }] of steps.entries()) {
    expect(step_id).toBe(index + 1);
    if (source !== 'agent') expect(tool_calls).toBeUndefined();
    if (source !== 'agent' || llm_call_count === 0) expect(metrics).toBeUndefined();
    const own = [undefined, ...(tool_calls ?? []).map(({ tool_call_id }) => tool_call_id)];
    for (const { source_call_id } of observation?.results ?? []) expect(own).toContain(source_call_id);
  }
  return trajectory;
}

async function trajectoriesOf(...attempts) {
  const cli = newCli();
  await addRun(cli, 'run', attempts);
  return Object.values(textsIn(await exported(cli, 'atif', '--format', 'atif'))).map(valid);
}

test('a real attempt has its prompts, calls, results, usage and verdict', async () => {
  const path = await exported(await sampleCli(), 'one.json', '--format', 'atif', '--attempt', 'careful');
  const { agent, steps, final_metrics, extra } = valid(readFileSync(path, 'utf8'));
  expect(agent).toMatchObject({ name: 'translate-eval/loop', model_name: 'careful' });
  expect(steps.map(({ source }) => source).join(' ')).toBe('system user agent agent agent agent system user agent');
  expect(steps[2]).toMatchObject({
    message: 'I will read the C first.',
    tool_calls: [{ function_name: 'read_file', arguments: { path: 'c/varint.c' } }, { function_name: 'list_files' }],
    metrics: { prompt_tokens: 100, completion_tokens: 10 },
  });
  expect(steps[3].observation.results.at(-1).content).toContain('80 80 80 80 00');
  expect(steps[6]).toMatchObject({
    observation: { results: [{ content: steps[0].message }] },
    extra: { context_management: { boundary: 'replace' } },
  });
  expect(final_metrics).toMatchObject({ total_prompt_tokens: 500, total_completion_tokens: 50 });
  expect(extra).toMatchObject({ attempt: { verdict: 'solved' }, grades: { length: 3 } });
});

test('malformed calls, repeated ids, reasoning, missing usage, reminders and compactions keep their meaning', async () => {
  const malformed = ['{"path": ', '[1]', 'null', `{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`];
  const [trajectory] = await trajectoriesOf(
    attempt(
      ...['m', 'c', PLAN, step('a')],
      turn(null, { text: 'one', calls: malformed.map((each) => call('x', each)), reasoning: { reasoning: 'hm' } }),
      ...malformed.map((_, index) => result('x', `refused ${index}`)),
      turn(
        { input: 5, output: 1 },
        { text: 'two', reasoning: { thinking_blocks: [{ thinking: 'a' }, { data: 'x' }] } },
      ),
      { type: 'reminder', text: 'call a tool' },
      { type: 'overflow', asked: 9 },
      { type: 'compaction', prompt: 'shorter', keptTurns: 1 },
      turn(null, { text: 'three\ud800', reasoning: { reasoning_details: [{ summary: 'b' }, { text: 'c' }] } }),
      { type: 'compaction', prompt: 'shortest', keptTurns: 0 },
      step('b'),
      turn(null, { text: 'four', calls: [call('x', ''), call('', '{"\\ud800":1}')] }),
      result('x', 'fine'),
    ),
  );
  expect(outline(trajectory)).toEqual([
    ...['system: rules', 'user: do a', 'agent: one', 'agent: two', 'user: call a tool'],
    ...['system: The context was compacted.', 'agent: three\ufffd', 'system: The context was compacted.'],
    ...['system: A fresh context begins.', 'user: do b', 'agent: four'],
  ]);
  const [, , one, two, , compaction, three, second, , , four] = trajectory.steps;
  expect(one.tool_calls).toMatchObject(
    malformed.map((each) => ({ arguments: {}, extra: { malformed_arguments: each } })),
  );
  expect(one.observation.results).toMatchObject(
    one.tool_calls.map(({ tool_call_id }, index) => ({ source_call_id: tool_call_id, content: `refused ${index}` })),
  );
  expect([one, two, three, four].map((each) => each.reasoning_content)).toEqual(['hm', 'a', 'b\n\nc', undefined]);
  expect([one.metrics, two.metrics]).toEqual([undefined, { prompt_tokens: 5, completion_tokens: 1 }]);
  expect(trajectory.final_metrics).toEqual({ total_steps: 11 });
  expect(compaction.observation.results).toMatchObject([
    ...[{ content: 'rules' }, { content: 'shorter' }],
    ...['"two"', '"call a tool"'].map((text) => ({ content: expect.stringContaining(text) })),
  ]);
  expect(second.observation.results).toEqual([{ content: 'rules' }, { content: 'shortest' }]);
  expect(four.tool_calls.map((each) => each.arguments)).toEqual([{}, { '\ufffd': 1 }]);
  expect(four.observation.results).toMatchObject([{ content: 'fine' }]);
});

test('every kind of agent has a trajectory, also with no turns', async () => {
  const oneCall = [PLAN, step('a'), turn(null, { calls: [call('1')] }), result('1', 'ok')];
  const question = { probe: 'p', isProgram: false, draws: [], outputs: [{ name: 'y', type: 'int', value: '1' }] };
  const [replay, mcp, command, predictor, none] = await trajectoriesOf(
    attempt({ agent: 'replay', limits: LIMITS }, 'c', ...oneCall),
    attempt({ agent: 'mcp', label: 'client', limits: LIMITS }, 'c', ...oneCall),
    attempt(
      ...[{ agent: 'command', command: 'x', limits: LIMITS }, 'c', PLAN, step('a')],
      ...[{ type: 'call', call: call('1') }, { type: 'output', text: 'hello' }, result('1', 'ok')],
      { type: 'exit', code: 0 },
    ),
    attempt(
      ...[settingsOf('m', {}, { agent: 'predict-output', questions: 3 }), 'c'],
      {
        type: 'questions',
        system: 'guess',
        code: { p: 'int f;' },
        questions: Array(3).fill(question),
        promptsHash: '',
      },
      ...[{ type: 'overflow', asked: 9 }, turn(null, { text: 'no idea' })],
    ),
    { ...attempt({ agent: 'none' }, 'c'), events: [] },
  );
  expect([replay, mcp].map(({ steps }) => steps[2].llm_call_count)).toEqual([0, undefined]);
  for (const { steps } of [replay, mcp, command])
    expect(steps[2].observation.results).toMatchObject([{ content: 'ok' }]);
  expect(command.steps.slice(3)).toMatchObject([{ message: 'hello' }, { extra: { exit_code: 0 } }]);
  expect(predictor.steps).toMatchObject([
    { message: 'guess' },
    { message: expect.stringContaining('int f;'), extra: { mark: 'too-long' } },
    { extra: { context_management: { boundary: 'replace' } } },
    { source: 'user', extra: { mark: 'unreadable' } },
    { source: 'agent', message: 'no idea' },
  ]);
  expect(outline(none)).toEqual(['system: No conversation is recorded for this attempt.']);
});
