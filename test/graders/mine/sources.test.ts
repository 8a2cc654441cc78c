import { expect, test } from 'vitest';
import { analyse } from '../../../corpora/analysis/analyse.js';
import { stage } from '../../../corpora/compile.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { bytesOf, numberOf } from '../../../graders/mine/literals.js';
import { mineC, mineRust } from '../../../graders/mine/sources.js';
import { findToolchain } from '../../../system/toolchain.js';
import { corpusWith } from '../../support/files.js';

const LOWER_HEX = '0123456789abcdef';

test.each([
  ['0x1FuLL', 'c', 31n],
  ['017', 'c', 15n],
  ['017', 'rust', 17n],
  ['-5', 'c', -5n],
  ['0b1_01u8', 'rust', 5n],
  ['0xffusize', 'rust', 255n],
  ['1e3', 'c', 1000],
  ['2.5f32', 'rust', 2.5],
])('%s in %s is %s', (literal, language, value) => {
  expect(numberOf(literal, language)).toBe(value);
});

test.each([
  [String.raw`"\x89PNG\r\n\032\0"`, '\x89PNG\r\n\x1a\0'],
  [String.raw`b'\''`, "'"],
  [String.raw`br#"a\n"b"#`, 'a\\n"b'],
  [String.raw`"é\u{e9}"`, '\xc3\xa9\xc3\xa9'],
])('the bytes of %s', (literal, bytes) => {
  expect(bytesOf(literal)).toBe(bytes);
});

test('C gives what a probe can reach: folded macros, magic bytes, words and classes, but no labels or tables', async () => {
  const header = `#include <ctype.h>
#define BITS 12
#define LIMIT ((1 << BITS) + 7)
#define UNUSED 4242
static const unsigned char MAGIC[] = { 0x89, 'P', 'K' };
static const int TABLE[] = { ${Array.from({ length: 40 }, (_, n) => 9000 + n)}, (9101 + 9102) };
static int elsewhere(void) { return 777; }
static int kind(const char *s) {
  if (!strcmp(s, "keyword") || !memcmp(s, MAGIC, 3) || strlen(s) > LIMIT) return TABLE[0] * 0.25;
  if ((*s >= '0' && *s <= '9') || (*s >= 'a' && *s <= 'f')) return -300;
  switch (*s) { case '+': case '*': return 1; case '^': return isupper(s[1]); }
  return 0;
}`;
  const corpus = await loadCorpus(
    corpusWith({ header, probes: { one: 'te_emit_int(p, "label", kind(te_draw_text(p, "s", 9)));' } }),
  );
  const { numbers, floats, words, classes } = mineC(
    corpus,
    await analyse(await stage(corpus, await findToolchain())),
    'one',
  );
  expect(numbers).toEqual(expect.arrayContaining([12n, 4096n, 4103n, -300n]));
  expect(numbers.filter((number) => [777n, 4242n, 9001n, 9101n, 18203n].includes(number))).toEqual([]);
  expect(floats).toEqual([0.25]);
  expect(words.filter(({ length }) => length > 1)).toEqual(['keyword', '\x89PK']);
  expect(classes).toEqual(['*+^', LOWER_HEX, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ']);
});

test('Rust gives the same kinds', () => {
  const { numbers, words, classes } = mineRust({
    'src/lib.rs': `const CHUNK: usize = 3 * 1_000;
#[doc(alias = "CName")]
fn kind(p: &mut Probe, s: &[u8]) -> i32 {
    p.emit_int("label", 0);
    assert!(s.len() < CHUNK * 2 + 1, "too long");
    if s.len() == CHUNK * 2 || s.starts_with(b"\\xffword") { return -40; }
    match s[0] { b'0'..=b'9' | b'a'..=b'f' => 1, byte if byte.is_ascii_digit() => 2, _ => 3 }
}`,
  });
  expect(numbers).toEqual(expect.arrayContaining([3000n, 6000n, -40n]));
  expect(words.filter(({ length }) => length > 1)).toEqual(['\xffword']);
  expect(classes).toEqual(['0123456789', LOWER_HEX]);
});
