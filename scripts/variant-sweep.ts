import { parseArgs } from 'node:util';
import { mutateCorpus } from '../authoring/mutate/mutate.js';
import { OPERATORS, parseOperators } from '../authoring/mutate/recipe.js';
import { rewrite, type Tally } from '../authoring/mutate/rewrite.js';
import { catalogNames } from '../corpora/catalog.js';
import { loadCorpus } from '../corpora/corpus.js';
import { startMachinery } from '../jobs/machinery.js';
import { sum } from '../system/collections.js';
import { messageOf } from '../system/errors.js';
import { whole } from '../system/figures.js';

/**
 * Applies each recipe to each corpus, and prints the table of docs/variants.md. A variant is only compiled, unless
 * `--inputs` has it fuzzed too.
 *
 *     node dist/scripts/variant-sweep.js [CORPUS...] [--recipe SPELLING]... [--seed N] [--inputs N] [--threads N]
 */
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    recipe: { type: 'string', multiple: true, default: [...OPERATORS] },
    seed: { type: 'string', default: '0' },
    inputs: { type: 'string' },
    threads: { type: 'string' },
  },
});
await using machinery = await startMachinery({ threads: values.threads ? Number(values.threads) : undefined });

const reasons: string[] = [];
printRow(['Corpus', ...values.recipe.map((recipe) => `\`${recipe}\``)]);
printRow(['---', ...values.recipe.map(() => '---:')]);
for (const name of positionals.length > 0 ? positionals : catalogNames()) {
  const cells = [`\`${name}\``];
  for (const recipe of values.recipe) cells.push(await cellFor(name, recipe));
  printRow(cells);
}
console.log(`\n${reasons.join('\n')}`);

async function cellFor(name: string, recipe: string): Promise<string> {
  try {
    const sites = await sitesOf(name, recipe);
    const skipped = sites.flatMap((each) => Object.entries(each.skipped));
    reasons.push(...skipped.map(([reason, amount]) => `${name}, ${recipe}: ${reason} (${amount})`));
    const rewritten = whole(sum(sites.map((each) => each.rewritten)));
    return skipped.length > 0 ? `${rewritten} (${sum(skipped.map(([, amount]) => amount))})` : rewritten;
  } catch (error) {
    reasons.push(`${name}, ${recipe}: ${messageOf(error)}`);
    process.exitCode = 1;
    return 'failed';
  }
}

async function sitesOf(name: string, spelling: string): Promise<Tally[]> {
  const corpus = await loadCorpus(name);
  const recipe = { operators: parseOperators(spelling), seed: Number(values.seed) };
  if (!values.inputs) return (await rewrite(corpus, recipe, machinery.toolchain)).sites;
  return (await mutateCorpus(corpus, { ...recipe, inputs: Number(values.inputs) }, machinery)).report.sites;
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
