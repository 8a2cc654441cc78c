import { expect, test } from 'vitest';
import { buildRuntime } from '../../../graders/build/runtime.js';
import { readCandidate } from '../../../graders/candidate.js';
import { inspect } from '../../../graders/rules/compiled.js';
import { packageRoot } from '../../../system/paths.js';
import { findToolchain } from '../../../system/toolchain.js';
import { fixture, folderWith } from '../../support/files.js';
import { originalIn, ruled } from './marked.js';

const toolchain = await findToolchain();
const right = await readCandidate(fixture('right'));

async function crateWith(changes) {
  const runtime = await buildRuntime(toolchain, 'candidate');
  return { toolchain: { ...toolchain, ...changes }, runtime, folder: folderWith() };
}

// What these bring into the IR, and under which symbols, differs from one rustc to the next.
const USES_OF_STD = `
  use std::collections::{BTreeMap, HashMap};
  thread_local!(static SEEN: std::cell::RefCell<Vec<String>> = Default::default());
  static ONCE: std::sync::LazyLock<std::sync::Mutex<u32>> = std::sync::LazyLock::new(Default::default);
  pub fn words(text: &str) -> Result<String, Box<dyn std::error::Error>> {
    let mut words: Vec<_> = text.trim().split_whitespace().map(str::to_uppercase).collect();
    words.sort();
    let sizes: HashMap<_, _> = words.iter().map(|word| (word, word.chars().filter(|c| c.is_alphabetic()).count())).collect();
    let sum = text.parse::<f64>()?.sqrt().powf(1.5) + f64::from(*ONCE.lock().unwrap());
    SEEN.with_borrow_mut(|seen| seen.push(String::from_utf8_lossy(text.as_bytes()).into_owned()));
    Ok(format!("{:?} {sum:.3} {}", sizes.into_iter().collect::<BTreeMap<_, _>>(), u128::from(7u8) / text.len() as u128))
  }`;

test('the standard library is no foreign code', async () => {
  const candidate = { ...right, 'src/lib.rs': right['src/lib.rs'] + USES_OF_STD };
  expect((await ruled(await originalIn(fixture('varint')), candidate))()).toEqual([]);
});

test.for(['wringer', 'larder', 'trivet'])('the reference of %s breaks no rule', { tags: 'long' }, async (name) => {
  const reference = await readCandidate(`${packageRoot}/corpora/catalog/${name}/reference`);
  expect((await ruled(await originalIn(name), reference))()).toEqual([]);
});

test('the way that an old compiler needs sees dead code too, also what cannot be linked', async () => {
  const crate = await crateWith({ versions: { ...toolchain.versions, rustc: 'rustc 1.85.0' } });
  const dead = 'unsafe extern "C" { safe fn deflate(); }\npub fn dead() { deflate() }';
  const { uses } = await inspect(crate, { ...right, 'src/lib.rs': right['src/lib.rs'] + dead }, ['decode']);
  expect(uses.map(({ path }) => path)).toContain('deflate');
});

test('a compiler that gives no IR is our fault, and switches off no rule', async () => {
  await expect(inspect(await crateWith({ rustc: '/bin/false' }), right, [])).rejects.toMatchObject({
    name: 'EvaluatorError',
    message: expect.stringContaining('no LLVM IR'),
  });
});
