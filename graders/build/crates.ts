import { cp, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { cachedFolder } from '../../system/cache.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { readFiles, writeFiles } from '../../system/files.js';
import { startTethered } from '../../system/tether.js';
import { indent } from '../../system/text.js';
import type { Toolchain } from '../../system/toolchain.js';
import type { Candidate } from '../candidate.js';

/** Crates that a candidate may depend on, fetched into a folder from which cargo builds offline. */
export type Crates = {
  /** The `[dependencies]` table of a manifest. */
  table: string;
  vendor: string;
  /** Those that were asked for and all that they need, as NAME@VERSION. */
  all: string[];
  /** The Rust of those that were asked for, to be mined. */
  sources: Candidate;
};

/** As `cargo metadata` lists it. Our own has no `source`. */
type Package = { name: string; version: string; source: string | null; manifest_path: string };

const NO_SUCH_CRATE = /no matching package|failed to select a version|invalid (character|table header)|is yanked/;

/** Fetches outside the sandbox, with the user's own cargo settings. None of a crate's code runs here. */
export async function fetchCrates(toolchain: Toolchain, specs: string[]): Promise<Crates> {
  const wanted = [...new Set(specs)].sort().map(parseSpec);
  const repeated = wanted.find(({ name }, index) => wanted[index + 1]?.name === name);
  if (repeated) throw new InputError(`Only one version of ${repeated.name} can be allowed.`);
  const table = `[dependencies]\n${wanted.map(({ name, version }) => `${name} = "=${version}"\n`).join('')}`;

  const folder = await cachedFolder('downloads', ['crates', table, toolchain.versions.rustc], async (draft) => {
    const manifest = `[package]\nname = "candidate"\nedition = "2024"\n[workspace]\n${table}`;
    await writeFiles(draft, { 'Cargo.toml': manifest, 'src/lib.rs': '' });
    // Not `cargo vendor`, which in 1.85 deletes the packages of a user's own directory source.
    const args = ['metadata', '--quiet', '--format-version=1'];
    const { ok, stdout, stderr } = await startTethered({
      file: toolchain.cargo,
      args,
      cwd: draft,
      env: { RUSTC: toolchain.rustc },
    }).ended;
    const Fault = NO_SUCH_CRATE.test(stderr) ? InputError : EvaluatorError;
    if (!ok) throw new Fault(`Could not fetch ${specs.join(', ')}:\n${indent(stderr)}`);
    await vendorIn(join(draft, 'vendor'), (JSON.parse(stdout) as { packages: Package[] }).packages);
  });

  const lock = await readFile(join(folder, 'Cargo.lock'), 'utf8');
  const all = [...lock.matchAll(/^name = "(.*)"\nversion = "(.*)"\nsource/gm)].map(
    ([, name, version]) => `${name}@${version}`,
  );
  const sources = await readFiles(
    join(folder, 'vendor'),
    wanted.map(({ name, version }) => `${name}-${version}/src/**/*.rs`),
  );
  const texts = Object.entries(sources).map(([path, content]) => [path, content.toString()]);
  return { table, vendor: join(folder, 'vendor'), all, sources: Object.fromEntries(texts) };
}

async function vendorIn(vendor: string, packages: Package[]): Promise<void> {
  for (const { name, version, manifest_path: manifest } of packages.filter(({ source }) => source)) {
    const folder = join(vendor, `${name}-${version}`);
    await cp(dirname(manifest), folder, { recursive: true, dereference: true });
    await writeFiles(folder, { '.cargo-checksum.json': '{"files":{}}' });
  }
}

function parseSpec(spec: string): { name: string; version: string } {
  const [, name, version] = /^([a-z][\w-]*)@(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/i.exec(spec) ?? [];
  if (!name || !version)
    throw new InputError(`A crate must be given as NAME@VERSION, such as crc32fast@1.4.2, not "${spec}".`);
  return { name, version };
}
