import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMetas } from '../../../graders/rust/cfg.js';
import { functionsOf } from '../../../graders/rust/functions.js';
import { holds } from '../../support/properties.js';

const functionsIn = (source) => functionsOf({ 'src/lib.rs': source });
const namesIn = (source) => functionsIn(source).map(({ name }) => name);

test.each([
  'test',
  'cfg(any(test, feature = "x"))',
  'cfg(all(test, target_arch = "x86_64"))',
  'cfg(not(not(test)))',
  'cfg(not(all()))',
  'cfg(any())',
  'cfg(any(feature = "a,b)", /* unix */ miri,),)',
  'cfg_attr(not(test), cfg(false))',
])('a function under #[%s] is left out', (attribute) => {
  expect(namesIn(`#[${attribute}]\nfn f() {}\nfn g() {}`)).toEqual(['g']);
});

test.each([
  'cfg(not(test))',
  'cfg(not(feature = "x"))',
  'cfg(all())',
  'cfg(any(test, unix))',
  'cfg(any(test, target_arch = "x86_64"))',
  'cfg(not(target_arch = "x86_64"))',
  'cfg_attr(test, cfg(false))',
  'doc = "cfg(test)"',
])('a function under #[%s] may be compiled, and counts', (attribute) => {
  expect(namesIn(`#[${attribute}]\nfn f() {}`)).toEqual(['f']);
});

test('a module or a file can leave itself out', () => {
  expect(namesIn('mod m { #![cfg(test)] fn f() {} } fn g() {}')).toEqual(['g']);
  expect(namesIn('#![cfg(test)]\nfn f() {}')).toEqual([]);
});

test('a statement that is left out mentions nothing', () => {
  const [{ mentions }] = functionsIn(
    'fn f() { #[cfg(test)] { a(); } #[cfg(test)] let _ = b(); #[cfg(unix)] c(); d() }',
  );
  expect(mentions.map(({ name }) => name).filter((name) => name.length === 1)).toEqual(['c', 'd']);
});

test('an attribute is read back as it was written, whatever stands between its tokens', () => {
  const name = fc.constantFrom('all', 'not', 'test', 'feature');
  const { meta } = fc.letrec((tie) => ({
    meta: fc.oneof(
      { maxDepth: 3 },
      fc.record({ name, args: fc.constant([]), value: fc.string() }),
      fc.record({ name, args: fc.array(tie('meta'), { maxLength: 3 }) }),
    ),
  }));
  return holds(meta, fc.constantFrom('', '\r\n', '/* a, (b */', '// a\r, (b\n'), (meta, gap) => {
    const write = ({ name, args, value }) =>
      value === undefined
        ? `${name}(${gap}${args.map(write).join(`,${gap}`)})`
        : `${name}${gap}=${JSON.stringify(value)}`;
    expect(parseMetas(write(meta))).toEqual([meta]);
  });
});
