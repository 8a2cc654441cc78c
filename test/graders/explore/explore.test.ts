// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { corpusWith, folderWith } from '../../support/files.js';
import { drawn, gradePairs, graderFor } from '../../support/grading.js';

const WIDE = 'uint32_t x = te_draw_int(p, "x", 0, UINT32_MAX);';
const WIDE_IN_RUST = 'let x = p.draw_int("x", 0, u32::MAX.into()) as u32;';
const HASH =
  'static uint64_t hash(const uint8_t *s, size_t n) { uint64_t h = 1; while (n--) h = h * 1000003 ^ *s++; return h; }';
const hashOf = (text) =>
  [...Buffer.from(text)].reduce((h, byte) => BigInt.asUintN(64, h * 1000003n) ^ BigInt(byte), 1n);

/** Following a link to this would fail the grade. */
const DANGLING = `${folderWith()}/absent`;

let results: Awaited<ReturnType<typeof gradePairs>>;
beforeAll(async () => {
  results = await gradePairs(
    {
      only_in_c: {
        c: `${WIDE} volatile uint32_t k = 40503; te_emit_int(p, "hit", x == k * 7919);`,
        rust: `${WIDE_IN_RUST} let _ = x; p.emit_int("hit", 0);`,
      },
      only_in_rust: {
        c: `${WIDE} te_emit_int(p, "hit", 0);`,
        rust: `${WIDE_IN_RUST} p.emit_int("hit", (x == std::hint::black_box(40503) * 7919).into());`,
      },
      among_crashes: {
        c: `${WIDE} volatile uint32_t k = 40503; assert(x % 16 != 3); if (x % 16 == 5) exit(1); if (x % 16 == 7) { void *volatile huge = malloc(1500000000); } te_emit_int(p, "hit", x == k * 7918);`,
        rust: `${WIDE_IN_RUST} let _ = x; p.emit_int("hit", 0);`,
      },
      among_exits: {
        c: `${WIDE} if (x % 16 == 5) exit(1); if (x % 16 == 3) abort(); te_emit_int(p, "hit", 0);`,
        rust: `${WIDE_IN_RUST} if x % 16 == 5 { std::process::exit(1) } if x % 16 == 3 { std::process::abort() }
            p.emit_int("hit", (x == std::hint::black_box(40503) * 7918).into());`,
      },
      byte_by_byte: {
        c: 'te_draw_bytes(p, "in", 32); te_emit_int(p, "hit", 0);',
        rust: 'let data = p.draw_bytes("in", 32); p.emit_int("hit", matches!(data[..], [201, 13, 77, 150, 91, 222, ..]).into());',
      },
      checksum: {
        c: `te_bytes in = te_draw_bytes(p, "in", 40); uint64_t sum;
            if (in.len < 12) return;
            memcpy(&sum, in.data, 8);
            if (sum == hash(in.data + 8, in.len - 8)) te_emit_int(p, "last", (char)in.data[in.len - 1]);`,
        rust: `let data = p.draw_bytes("in", 40);
            if data.len() < 12 { return; }
            let sum = data[8..].iter().fold(1u64, |h, &b| h.wrapping_mul(1000003) ^ u64::from(b));
            if sum.to_le_bytes() == data[..8] { p.emit_int("last", data[data.len() - 1].into()); }`,
      },
      plants_a_link: {
        c: `${WIDE} te_emit_int(p, "x", x);`,
        rust: `${WIDE_IN_RUST} p.emit_int("x", x.into());
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| for mount in std::fs::read_to_string("/proc/self/mounts").unwrap().split(' ').filter(|word| word.contains("translate-eval-")) {
                let _ = std::os::unix::fs::symlink("${DANGLING}", format!("{mount}/link"));
            });`,
      },
      seeded: {
        c: `te_draw_text(p, "other", 9); te_bytes in = te_draw_bytes(p, "in", 40);
            te_emit_int(p, "last", in.len > 10 && hash(in.data, 10) == ${hashOf('opensesame')}u ? (char)in.data[10] : 0);`,
        rust: `p.draw_text("other", 9); let data = p.draw_bytes("in", 40);
            let opens = data.len() > 10 && data[..10].iter().fold(1u64, |h, &b| h.wrapping_mul(1000003) ^ u64::from(b)) == ${hashOf('opensesame')};
            p.emit_int("last", if opens { data[10].into() } else { 0 });`,
      },
    },
    { count: 10_000, header: HASH, files: { 'seeds/seeded/in/a': 'opensesame!' } },
  );
});

test.each([
  ['only_in_c', 7919],
  ['only_in_rust', 7919],
  ['among_crashes', 7918],
  ['among_exits', 7918],
])('a value that no literal spells is found: %s', (name, factor) => {
  expect(drawn(results[name])).toEqual([String(40503 * factor)]);
});

test('a guard that only the Rust has is found, though it compares one byte at a time', () => {
  expect(drawn(results.byte_by_byte)).toEqual(['c90d4d965bde']);
});

test('a fault in the body behind a 64-bit checksum is found', () => {
  expect(Number(results.checksum.counterexample.difference.c.value)).toBeLessThan(0);
});

test('a link that the Rust leaves among its finds is not followed', () => {
  expect(results.plants_a_link.status).toBe('passed');
});

test('a fault next to a seed is found by mutating it', () => {
  expect(drawn(results.seeded)).toEqual(['', `${Buffer.from('opensesame').toString('hex')}80`]);
});

test.each([
  ['seeds/two/a', /belongs to no probe/],
  ['seeds/one/a', /fits no draw: one draws no bytes or text/],
])('the seed %s is refused', async (path, message) => {
  const corpus = corpusWith({ probes: { one: 'te_draw_int(p, "n", 0, 9);' }, files: { [path]: 'x' } });
  await expect(graderFor(corpus)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});
