// Takes the NAME.check.json and NAME.audit.json of a folder into the catalog's measured.json, and makes the table in
// docs/catalog.md from that.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonOrNothing } from '../agent/model/json.js';
import { readEquivalents } from '../authoring/audit/equivalent.js';
import type { Audit } from '../authoring/audit/report.js';
import type { Check } from '../authoring/check/report.js';
import { coverageFigures, MEASURED_FILE, type Measured, namedSteps, readMeasured } from '../authoring/measured.js';
import { loadCorpus } from '../corpora/corpus.js';
import { type Listing, listCatalog } from '../corpora/listing.js';
import { DIFFICULTIES } from '../corpora/manifest.js';
import { buildCorpus } from '../graders/grader.js';
import { InputError, messageOf } from '../system/errors.js';
import { finePercent, whole } from '../system/figures.js';
import { packageRoot } from '../system/paths.js';
import { findToolchain } from '../system/toolchain.js';

const HEADINGS = [
  'Corpus',
  'Difficulty',
  'Released',
  'Licence',
  'Executable lines',
  'Lines reached',
  'Branches reached',
  'Faults caught',
  'Without equivalents',
  'Version',
];
const NOT_MEASURED = 'not measured';
const TABLE = /(?<=<!-- catalog-table -->\n).*(?=<!-- \/catalog-table -->)/s;

try {
  const [reports, page = join(packageRoot, 'docs', 'catalog.md'), data = MEASURED_FILE] = process.argv.slice(2);
  if (!reports || !existsSync(reports)) {
    throw new InputError('Name the folder of reports: catalog-table FOLDER [PAGE [DATA]]');
  }
  await rewrite(reports, page, data);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

async function rewrite(reports: string, page: string, data: string): Promise<void> {
  const text = readFileSync(page, 'utf8');
  if (!TABLE.test(text)) throw new InputError(`${page} has no <!-- catalog-table --> and <!-- /catalog-table -->.`);
  const [listings, earlier] = [await listCatalog(), readMeasured(data)];
  const measured: Record<string, Measured | undefined> = {};
  for (const { name } of listings) measured[name] = await measuredOf(name, reports, earlier[name]);
  writeFileSync(data, `${JSON.stringify(measured, null, 2)}\n`);

  const rank = ({ difficulty }: Listing): number => DIFFICULTIES.indexOf(difficulty ?? 'easy');
  const rows = listings.sort((a, b) => rank(a) - rank(b)).map((listing) => rowOf(listing, measured[listing.name]));
  writeFileSync(
    page,
    text.replace(TABLE, () => `\n${markdownTable([HEADINGS, ...rows])}\n\n`),
  );
}

/** An earlier figure stays until a report replaces it or its corpus changes. */
async function measuredOf(name: string, reports: string, earlier?: Measured): Promise<Measured | undefined> {
  const check = await reportOn<Check>(name, join(reports, `${name}.check.json`));
  const audit = await reportOn<Audit>(name, join(reports, `${name}.audit.json`));
  // Telling a corpus's version may take a download, so one that has no figures does without.
  if (!check && !audit && !earlier) return undefined;
  const corpus = await loadCorpus(name);
  const version = corpus.hash.slice(0, 8);
  const kept = earlier?.version === version ? earlier : undefined;
  if (!check && !audit && !kept) return undefined;
  const { analysis } = await buildCorpus(corpus, await findToolchain({}));
  return {
    version,
    coverage: check ? coverageFigures(check.coverage) : kept?.coverage,
    audit: audit
      ? { caught: audit.raw.caught, tried: audit.raw.total, equivalent: await equivalentSurvivors(name, audit) }
      : kept?.audit,
    steps: namedSteps(corpus, analysis),
  };
}

function rowOf({ name, difficulty, released, license }: Listing, measured?: Measured): string[] {
  const { version, coverage, audit } = measured ?? {};
  const figures = [
    coverage && whole(coverage.lines),
    coverage && finePercent(coverage.linesReached),
    coverage && finePercent(coverage.branchesReached),
    audit && `${audit.caught} of ${audit.tried}`,
    audit && `${audit.caught} of ${audit.tried - audit.equivalent}`,
  ];
  const facts = [`\`${name}\``, difficulty ?? '', released, license ?? ''];
  return [...facts, ...figures.map((cell) => cell ?? NOT_MEASURED), version ? `\`${version}\`` : ''];
}

/** By today's list, which is written after an audit and is no part of the corpus's hash. */
async function equivalentSurvivors(name: string, { faults }: Audit): Promise<number> {
  const equivalents = await readEquivalents(await loadCorpus(name));
  return faults.filter(({ id, outcome }) => outcome === 'survived' && id in equivalents).length;
}

/** One that is missing, or is of another version of the corpus, measures nothing. */
async function reportOn<T extends Check | Audit>(name: string, path: string): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  // A command that was cut short leaves an empty file.
  const report = jsonOrNothing(readFileSync(path, 'utf8')) as Partial<T> | undefined;
  if (report?.corpusHash === (await loadCorpus(name)).hash) return report as T;
  console.error(`${path} is no report on today's ${name}, and is left out.`);
  return undefined;
}

function markdownTable([headings = [], ...rows]: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
