import { mkdir, readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readFiles, writeFiles } from '../../system/files.js';
import { runTool } from './run-tool.js';

/** Unpacks the upstream tarball of `PACKAGE=VERSION`, from whichever revision of that upstream version apt has. */
export async function downloadFromDebian(pin: string, into: string): Promise<string> {
  const [name = '', version = ''] = pin.split('=');
  const privately = await privateApt(into);
  // One broken repository must not stop us, so this counts only if the package is then not found.
  const updateFailure = await runTool('apt-get', [...privately, 'update'], into).catch((error: Error) => error);

  const listing = await runTool('apt-cache', [...privately, 'madison', name], into).catch(() => '');
  const versions = listing.split('\n').flatMap((row) => row.split('|')[1]?.trim() ?? []);
  const chosen = versions.find((candidate) => upstreamOf(candidate) === upstreamOf(version));
  if (!chosen) {
    if (updateFailure instanceof Error) throw updateFailure;
    throw new Error(versions.length > 0 ? `apt has only ${versions.join(', ')}` : 'apt has no such source package');
  }
  // Debian's patches are not used, so a mirror that lacks them must not stop us.
  const upstreamOnly = ['--only-source', '--download-only', '--tar-only'];
  await runTool('apt-get', [...privately, 'source', ...upstreamOnly, `${name}=${chosen}`], into);
  return unpackUpstream(into);
}

function upstreamOf(version: string): string {
  return version.replace(/^\d+:/, '').replace(/-[^-]*$/, '');
}

/** Flags that give apt source lists and state of its own, so it needs no root and changes nothing on the machine. */
async function privateApt(folder: string): Promise<string[]> {
  const settings = [
    'Dir::Etc::SourceList "/dev/null";',
    `Dir::Etc::SourceParts "${folder}/sources";`,
    `Dir::State::Lists "${folder}/lists";`,
    `Dir::Cache "${folder}/cache";`,
    ...['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success'].map((hook) => `#clear APT::Update::${hook};`),
  ];
  await writeFiles(folder, { 'apt.conf': settings.join('\n') });
  for (const path of ['sources', 'lists/partial', 'cache']) await mkdir(join(folder, path), { recursive: true });
  await writeFiles(join(folder, 'sources'), await sourceEntries(folder));
  return ['--config-file', join(folder, 'apt.conf')];
}

/** The machine's `deb` entries, in either of apt's formats, turned into `deb-src` ones. */
async function sourceEntries(cwd: string): Promise<Record<string, string>> {
  const query = ['shell', 'LIST', 'Dir::Etc::SourceList/f', 'PARTS', 'Dir::Etc::SourceParts/d'];
  const [list = '', parts = ''] = (await runTool('apt-config', query, cwd)).match(/(?<==').*(?=')/g) ?? [];
  const files = {
    ...(await readFiles(parts, ['*.list', '*.sources'])),
    [`main-${basename(list, '.list')}.list`]: await readFile(list).catch(() => ''),
  };
  const convert = (text: string): string =>
    text.replace(/^\s*deb(?=\s)/gm, 'deb-src').replace(/^Types:.*/gim, 'Types: deb-src');
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, convert(content.toString())]));
}

async function unpackUpstream(folder: string): Promise<string> {
  const tarball = (await readdir(folder)).find((name) => /\.orig\.tar\.\w+$/.test(name));
  if (!tarball) throw new Error('the source package has no upstream tarball');
  const unpacked = join(folder, 'unpacked');
  await mkdir(unpacked);
  await runTool('tar', ['--extract', '--no-same-owner', '--file', join(folder, tarball)], unpacked);
  const [only, ...others] = await readdir(unpacked, { withFileTypes: true });
  return only?.isDirectory() && others.length === 0 ? join(unpacked, only.name) : unpacked;
}
