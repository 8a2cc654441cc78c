import { beforeAll, expect, test } from 'vitest';
import { ofType } from '../../../agent/events.js';
import { runLoop } from '../../../agent/loop/loop.js';
import { chatModel } from '../../../agent/model/chat.js';
import { endpointFor } from '../../../agent/model/endpoint.js';
import { readCandidate } from '../../../graders/candidate.js';
import { fixture } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';
import { call, modelServer, writeAll } from '../../support/model-server.js';
import { taskFor } from '../../support/task.js';

const [right, wrong, partial] = await Promise.all(
  ['right', 'wrong', 'partial'].map((name) => readCandidate(fixture(name))),
);

let grader: Awaited<ReturnType<typeof graderFor>>;
beforeAll(async () => {
  grader = await graderFor(fixture('varint'));
});

async function loop(script, { attempt = {}, step = {}, history, isOneShot } = {}) {
  const { url, requests } = await modelServer(
    Array.isArray(script) ? (_, index) => script[index] ?? [call('finish')] : script,
  );
  const task = taskFor(grader, history);
  const model = chatModel(await endpointFor('scripted', { baseUrl: url }));
  const stop = await runLoop(task, { model, limits: { attempt, step }, isOneShot });
  const lastHeard = requests.map(({ messages }) => messages.at(-1).content);
  const { log, commits } = task;
  return { stop, candidate: log.crate, requests, lastHeard, commits, eventsOf: (type) => ofType(log.events, type) };
}

const turns = (most) => ({ attempt: { turns: most } });

test('a model gets compile errors and counterexamples, and each step starts afresh', async () => {
  const { stop, candidate, requests, lastHeard, eventsOf } = await loop([
    [...writeAll({ 'src/lib.rs': 'pub mod zigzag;', 'src/zigzag.rs': right['src/zigzag.rs'] }), call('test')],
    [call('finish')],
    [...writeAll(partial), call('check')],
    [...writeAll(wrong), call('test', { probe: 'decode' })],
    [call('edit_file', { path: 'src/varint.rs', old: 'take(4)', new: 'take(5)' }), call('finish')],
  ]);
  expect({ stop, candidate }).toEqual({ stop: 'finished', candidate: right });

  expect(requests[0].tools.map((tool) => tool.function.name).join()).toBe(
    'list_files,read_file,search,write_file,edit_file,delete_file,check,test,finish',
  );
  expect(requests[0].messages[0].content).toContain('signed `char`, wrapping signed arithmetic');
  expect(lastHeard[0]).toMatch(/Step 1 of 2: zigzag.c.*int32_t zigzag_decode.*void probe_zigzag/s);
  expect(lastHeard[0]).not.toContain('varint_decode');
  expect(lastHeard[1]).toMatch(/0 of 1 probe passed.*zigzag {2}missing/s);

  expect(requests[2].messages).toHaveLength(2);
  expect(lastHeard[2]).toMatch(
    /Returns the number of bytes read.*pub fn decode\(code: u32\) -> i32 \{ … \}.*decode \(final\)/s,
  );
  expect(lastHeard[3]).toContain('error[E0308]');
  expect(lastHeard[4]).toContain('in = 80 80 80 80 00');
  expect(eventsOf('grade').map(({ grade }) => grade.progress.translated)).toEqual([3 / 21, 1]);
});

test('a last step repairs what still fails, and opens with the counterexample', async () => {
  const { lastHeard, eventsOf } = await loop([[...writeAll(wrong), call('finish')], [call('finish')], writeAll(right)]);
  expect(lastHeard[2]).toMatch(/repair.*in = 80 80 80 80 00/s);
  expect(eventsOf('grade').at(-1).grade.verdict).toBe('solved');
});

test('a counterexample from practice is tried first on later snapshots', async () => {
  const { lastHeard } = await loop(
    [wrong, right, wrong].map((files) => [...writeAll(files), call('test')]),
    turns(4),
  );
  expect(lastHeard[1]).not.toContain('failed after 1 input');
  expect(lastHeard[2]).toContain('2 of 2 probes passed');
  expect(lastHeard[3]).toMatch(/decode {2}failed after 1 input.*80 80 80 80 00/s);
});

test('the turn limit holds across steps, and keeps what was written', async () => {
  const { stop, candidate, requests } = await loop([[call('finish')], writeAll(right)], turns(2));
  expect({ stop, candidate, turns: requests.length }).toEqual({ stop: 'turn-limit', candidate: right, turns: 2 });
});

test('finishing on the very last turn is finishing', async () => {
  expect((await loop([[...writeAll(right), call('finish')]], turns(2))).stop).toBe('finished');
});

test('a check that fails holds up the finish beside it', async () => {
  const { lastHeard } = await loop([[...writeAll(partial), call('check'), call('finish')]], turns(2));
  expect(lastHeard[1]).toContain('Not finished');
});

const overflow = { status: 400, body: { error: { message: 'the request exceeds the available context size' } } };

test('a step that does not fit the context ends, and the next has its chance', async () => {
  const { eventsOf, candidate } = await loop(({ messages }, index) =>
    messages[1].content.includes('Step 2') ? overflow : [...writeAll(index ? right : {}), call('finish')],
  );
  expect(eventsOf('step-end').map(({ reason }) => reason)).toEqual(['finished', 'context-limit', 'finished']);
  expect(candidate).toEqual(right);
});

test('one-shot asks once for each step, offers no feedback, and repairs nothing', async () => {
  const { stop, candidate, requests } = await loop(['I would rather not.', writeAll(wrong)], { isOneShot: true });
  expect({ stop, candidate, turns: requests.length }).toEqual({ stop: 'finished', candidate: wrong, turns: 2 });
  expect(requests[1].tools.map((tool) => tool.function.name).join()).toBe('write_file,edit_file,delete_file');
  expect(JSON.stringify(requests[1].messages)).not.toMatch(/`(test|check|finish)`/);
});

test('one-shot is never sent to read the C with a tool that it lacks', async () => {
  const { stop, lastHeard } = await loop(['No.', overflow, 'No.'], { isOneShot: true });
  expect({ stop, requests: lastHeard.length }).toEqual({ stop: 'context-limit', requests: 2 });
});

test("a step's limit hands over to the next step", async () => {
  const { eventsOf } = await loop([writeAll(right), [call('finish')]], { step: { tokens: 100 } });
  expect(eventsOf('step-end').map(({ reason }) => reason)).toEqual(['token-limit', 'finished']);
});
