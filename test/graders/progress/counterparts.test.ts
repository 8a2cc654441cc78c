import { expect, test } from 'vitest';
import { findCounterparts } from '../../../graders/progress/counterparts.js';
import { functionsOf, qualifiedName } from '../../../graders/rust/functions.js';

function matches(ids, candidate) {
  const cFunctions = ids.map((id) => {
    const [file, name] = id.split(':');
    return { id, file, name, role: file.startsWith('probes/') ? 'probe' : 'project', isStatic: false };
  });
  const found = findCounterparts('press', cFunctions, functionsOf(candidate));
  return ids.map((id) => (found.has(id) ? qualifiedName(found.get(id)) : null));
}

test.each([
  ['GetFixedTree', 'fn get_fixed_tree() { 0 }', 'hash::get_fixed_tree'],
  ['PressLZ77Greedy', 'fn lz77_greedy() { 0 }', 'hash::lz77_greedy'],
  ['hash_update', 'fn update() { 0 }', 'hash::update'],
  ['PressInitTable', "impl<'a, T> Table<'a, T> { fn init() { 0 } }", 'hash::Table::init'],
  ['anything', '/// Doc.\n#[doc(alias = "anything")]\n#[inline]\nfn other() { 0 }', 'hash::other'],
  ['second', '#[doc(alias("first", "second"))] fn both() { 0 }', 'hash::both'],
  ['match', 'mod inner { fn r#match() { 0 } }', 'hash::inner::match'],
  ['update', '#[cfg(test)] mod tests { fn update() { 0 } }', null],
  ['update_all', 'fn update() { 0 }', null],
])('%s is matched in %s', (name, rust, expected) => {
  expect(matches([`hash.c:${name}`], { 'src/hash.rs': rust })).toEqual([expected]);
});

test('static functions of one name go to their own modules, and one translation is not counted twice', () => {
  const ids = ['a.c:step', 'b.c:step', 'c.c:step'];
  const candidate = { 'src/b/mod.rs': 'fn step() { 0 }', 'src/a.rs': 'fn step() { 0 }' };
  expect(matches(ids, candidate)).toEqual(['a::step', 'b::step', null]);
});

test('a probe is the counterpart of its probe, and never of the function that it calls', () => {
  const candidate = { 'src/probes.rs': 'pub fn crc(p: &mut Probe) { 0 }' };
  expect(matches(['crc.c:crc', 'probes/crc.c:probe_crc'], candidate)).toEqual([null, 'probes::crc']);
});
