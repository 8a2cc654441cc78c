import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutSteps } from '../../../agent/steps/steps.js';

/** From `{ 'file:name': callees }`. Each probe calls the functions listed for it. */
function stepsOf(graph, probes, length = 10) {
  const entries = Object.entries(probes).map(([name, calls]) => [`probes/${name}.c:probe_${name}`, calls]);
  const functions = [...Object.entries(graph), ...entries].map(([id, calls]) => {
    const [file, name] = id.split(':');
    return {
      id,
      file,
      name,
      calls,
      role: file.startsWith('probes/') ? 'probe' : 'project',
      firstLine: 1,
      lastLine: length,
    };
  });
  return cutSteps({ probes: Object.keys(probes).map((name) => ({ name })) }, { functions, declarations: [] });
}
const outline = (steps) =>
  steps.map(({ title, functions, probes }) => [title, functions.map(({ name }) => name).join(), probes.join()]);

test('steps follow files, leaves first, and leave out what no probe can reach', () => {
  const graph = { 'top.c:run': ['leaf.c:a'], 'leaf.c:a': ['leaf.c:b'], 'leaf.c:b': [], 'leaf.c:dead': [] };
  expect(outline(stepsOf(graph, { all: ['top.c:run'], leaf: ['leaf.c:b'] }))).toEqual([
    ['leaf.c', 'a,b', 'leaf'],
    ['top.c', 'run', 'all'],
  ]);
});

test('files that form a cycle are parted where the functions allow', () => {
  const graph = { 'a.c:write': ['b.c:split'], 'b.c:split': ['a.c:cost'], 'a.c:cost': [] };
  expect(stepsOf(graph, { all: ['a.c:write'] }).map(({ title }) => title)).toEqual([
    'a.c, part 1',
    'b.c',
    'a.c, part 2',
  ]);
});

test('one long file takes several steps', () => {
  const graph = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`a.c:f${n}`, n > 0 ? [`a.c:f${n - 1}`] : []]));
  expect(stepsOf(graph, { all: ['a.c:f11'] }, 100).map(({ functions }) => functions.length)).toEqual([4, 4, 4]);
});

test('in any call graph, each function has one step, and none comes before what it calls', () => {
  const graphs = fc.array(fc.record({ file: fc.nat(3), calls: fc.array(fc.nat(99), { maxLength: 3 }) }), {
    minLength: 1,
    maxLength: 25,
  });
  const property = fc.property(graphs, (nodes) => {
    const ids = nodes.map(({ file }, index) => `f${file}.c:n${index}`);
    const graph = Object.fromEntries(
      nodes.map(({ calls }, index) => [ids[index], calls.map((n) => ids[n % ids.length])]),
    );
    const steps = stepsOf(graph, { all: ids }, 120);
    const stepOf = (id) => steps.findIndex(({ functions }) => functions.some((each) => each.id === id));
    expect(steps.flatMap(({ functions }) => functions.map(({ id }) => id)).sort()).toEqual(ids.toSorted());
    for (const id of ids) for (const callee of graph[id]) expect(stepOf(callee)).toBeLessThanOrEqual(stepOf(id));
    expect(steps.at(-1).probes).toEqual(['all']);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
