// Brings the table in docs/catalog.md up to date from a folder that holds NAME.check.json and NAME.audit.json.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEquivalents } from '../authoring/audit/equivalent.js';
import type { Audit } from '../authoring/audit/report.js';
import type { Check, Covered } from '../authoring/check/report.js';
import { loadCorpus } from '../corpora/corpus.js';
import { type Listing, listCatalog } from '../corpora/listing.js';
import { DIFFICULTIES } from '../corpora/manifest.js';
import { InputError, messageOf } from '../system/errors.js';
import { packageRoot } from '../system/paths.js';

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
  const [reports, page = join(packageRoot, 'docs', 'catalog.md')] = process.argv.slice(2);
  if (!reports || !existsSync(reports)) throw new InputError('Name the folder of reports: catalog-table FOLDER [PAGE]');
  await rewrite(page, reports);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

async function rewrite(page: string, reports: string): Promise<void> {
  const text = readFileSync(page, 'utf8');
  if (!TABLE.test(text)) throw new InputError(`${page} has no <!-- catalog-table --> and <!-- /catalog-table -->.`);
  const rank = ({ difficulty }: Listing): number => DIFFICULTIES.indexOf(difficulty ?? 'easy');
  const rows = [];
  for (const listing of (await listCatalog()).sort((a, b) => rank(a) - rank(b)))
    rows.push(await rowOf(listing, reports, text));
  const table = markdownTable([HEADINGS, ...rows]);
  writeFileSync(
    page,
    text.replace(TABLE, () => `\n${table}\n\n`),
  );
}

async function rowOf(
  { name, difficulty, released, license }: Listing,
  reports: string,
  page: string,
): Promise<string[]> {
  const coverage = (await reportOn<Check>(name, join(reports, `${name}.check.json`)))?.coverage;
  const audit = await reportOn<Audit>(name, join(reports, `${name}.audit.json`));
  const measured = [
    coverage?.lines.total.toLocaleString('en-US'),
    coverage && share(coverage.lines),
    coverage && share(coverage.branches),
    audit && `${audit.raw.caught} of ${audit.raw.total}`,
    audit && `${audit.raw.caught} of ${audit.raw.total - (await equivalentSurvivors(name, audit))}`,
  ];
  const facts = [`\`${name}\``, difficulty ?? '', released, license ?? ''];
  const row =
    TABLE.exec(page)?.[0]
      .split('\n')
      .find((line) => line.startsWith(`| ${facts[0]} `)) ?? '';
  const earlier = row
    .split('|')
    .slice(1 + facts.length, -1)
    .map((cell) => cell.trim());
  // Telling a corpus's version may take a download, so a row that has no figures does without.
  const isKnown = measured.some(Boolean) || earlier.some((cell) => /^\d/.test(cell));
  const today = isKnown ? `\`${(await loadCorpus(name)).hash.slice(0, 8)}\`` : '';
  const cells = measured.map(
    (cell, column) => cell ?? (isKnown && earlier.at(-1) === today ? earlier[column] : undefined),
  );
  return [...facts, ...cells.map((cell) => cell ?? NOT_MEASURED), today];
}

/** By today's list, which is written after an audit and is no part of the corpus's hash. */
async function equivalentSurvivors(name: string, { faults }: Audit): Promise<number> {
  const equivalents = await readEquivalents(await loadCorpus(name));
  return faults.filter(({ id, outcome }) => outcome === 'survived' && id in equivalents).length;
}

/** One that is missing, or is of another version of the corpus, measures nothing. */
async function reportOn<T extends Check | Audit>(name: string, path: string): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  const report = parsed(path) as Partial<T> | undefined;
  if (report?.corpusHash === (await loadCorpus(name)).hash) return report as T;
  console.error(`${path} is no report on today's ${name}, and is left out.`);
  return undefined;
}

/** A command that was cut short leaves an empty file. */
function parsed(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/** Rounded down, so that only the whole reads as 100%. */
function share({ reached, total }: Covered): string {
  return `${(Math.floor((1000 * reached) / total) / 10).toFixed(1)}%`;
}

function markdownTable([headings = [], ...rows]: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
