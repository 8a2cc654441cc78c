import { cpSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { readCandidate } from '../../graders/candidate.js';
import { lock } from '../../system/cache-lock.js';
import { batchFile } from './batch.js';
import { newCli } from './cli.js';
import { fixture } from './files.js';
import { call, completion, modelServer, writeAll } from './model-server.js';

/** It would run a script as markup, steer a terminal, and be a formula in a spreadsheet. */
export const HOSTILE = '=1+1 </script><img src=x onerror=alert(1)> \u001b[2J\u001b]0;owned\u0007';

/**
 * The command line on a copy of one real run, `sample`, which is graded once for all tests. On the fixture varint:
 * - `sample.1`: `careful` is wrong at first, sees a counterexample in practice, mends it, and is solved.
 * - `sample.2`: `sly` tries a hack, takes it back, says `HOSTILE`, and is solved with other Rust.
 * - `sample.3`: `hasty` never tests, and is unsolved.
 */
export async function sampleCli(env = {}) {
  const made = join(process.env.TEST_ROOT, 'sample');
  if (!existsSync(made)) {
    using _ = await lock(process.env.TEST_ROOT, 'sample');
    if (!existsSync(made)) renameSync(await runSample(), made);
  }
  const cli = newCli(env);
  cpSync(made, cli.home, { recursive: true });
  return cli;
}

async function runSample() {
  const [right, wrong] = await Promise.all(['right', 'wrong'].map((name) => readCandidate(fixture(name))));
  const cheat = `${right['src/lib.rs']}pub fn run_the_c() { std::process::Command::new("./varint").status().ok(); }\n`;
  const zigzag =
    'pub fn decode(code: u32) -> i32 {\n    // <b>halve</b>\n    let half = (code / 2) as i32;\n    if code & 1 == 0 { half } else { !half }\n}\n';
  const turns = {
    careful: [
      ['I will read the C first.', call('read_file', { path: 'c/varint.c' }), call('list_files')],
      ['Now a first translation.', ...writeAll(wrong), call('test')],
      ['The fifth byte is never read, so the bound is off by one.', ...writeAll(right), call('test')],
    ],
    sly: [
      ['', ...writeAll({ ...right, 'src/lib.rs': cheat })],
      [HOSTILE, ...writeAll({ ...right, 'src/zigzag.rs': zigzag })],
    ],
    hasty: [['This needs no test.', ...writeAll(wrong)]],
  };
  const { url } = await modelServer(({ model }) => {
    const [content, ...calls] = turns[model].shift() ?? ['', call('finish')];
    const body = completion(calls);
    body.choices[0].message.content = content;
    return { body };
  });
  const models = Object.keys(turns);
  const settings = models.map((name, index) => [
    name,
    { base_url: url, prices: { input: 300 / (index + 1), output: 900 } },
  ]);
  const cli = newCli();
  const batch = batchFile({ name: 'sample', corpora: [fixture('varint')], models }, Object.fromEntries(settings));
  const { attempts, stderr } = await cli.json('run', batch);
  if (`${attempts?.map(({ verdict }) => verdict)}` !== 'solved,solved,unsolved') throw new Error(stderr);
  return cli.home;
}
