import type { Message } from '../../../agent/model/model.js';
import type { Corpus } from '../../../corpora/corpus.js';
import type { Machinery, OnActivity } from '../../../graders/grader.js';
import { groupBy } from '../../../system/collections.js';
import { indent } from '../../../system/text.js';
import { effectOf, UNPROBEABLE } from '../api/effects.js';
import type { ProjectFunction } from '../api/functions.js';
import { asset } from '../assets.js';
import type { Draft } from '../corpus-folder.js';
import { freeName, type Made, type Reasons } from '../probes.js';
import type { Vetted } from '../vet.js';
import type { Author } from './ask.js';
import { type Line, showFiles, showLines } from './excerpts.js';
import { type Judged, judge } from './judge.js';
import { probesIn, type Written } from './reply.js';

export type Commission = {
  draft: Draft;
  corpus: Corpus;
  author: Author;
  rounds: number;
  machinery: Machinery;
  onActivity?: OnActivity;
};

/** The probes so far, and the checks that say what they reach. */
export type Standing = { made: Made[]; checks: Vetted[]; reasons: Reasons };

type Passed = NonNullable<Judged['passed']>;

/** Has the model probe what the rules could not, or not wholly, one file at a time. Returns all the probes. */
export async function probeByModel(
  commission: Commission,
  targets: ProjectFunction[],
  start: Standing,
): Promise<Made[]> {
  let standing = start;
  const possible = targets.filter((target) => !effectOf(target, UNPROBEABLE));
  for (const inFile of groupBy(possible, ({ file }) => file).values()) {
    const wanting = inFile.filter((target) => wants(standing, target));
    if (wanting.length > 0) standing = withPassed(standing, await converse(commission, wanting, standing));
  }
  return standing.made;
}

/** The first round writes the probes, and each later one mends and extends them. */
async function converse(commission: Commission, targets: ProjectFunction[], before: Standing): Promise<Passed[]> {
  const { draft, corpus, author, rounds, machinery, onActivity } = commission;
  const { file, includes } = targets[0] as ProjectFunction;
  const system = asset('prompts/probes.md', { project: draft.name, api: asset('../../corpora/te_probe.h').trim() });
  const list = targets.map(({ heading }) => `- \`${heading}\``).join('\n');
  const sources = showFiles(corpus, [file], author.characters);
  const kept = new Map<string, Passed>();
  const unreached = (): string => {
    const lines = unreachedLines(withPassed(before, [...kept.values()]), targets);
    return lines.length > 0 ? `No probe reaches these lines yet:\n\n${showLines(corpus, lines)}` : '';
  };
  const opening = asset('prompts/targets.md', { file, targets: list, includes: includes.trim(), sources });
  const messages: Message[] = [{ role: 'user', text: `${opening}\n${unreached()}`.trim() }];

  const tried = new Map<string, Judged>();
  let trouble = 'the model wrote no probe that runs it';
  for (let round = 1; round <= rounds; round++) {
    onActivity?.(`asking the model for probes of ${file}, round ${round} of ${rounds}`);
    const reply = await author.ask(system, messages);
    if (!reply) break;
    const written = probesIn(reply.text);
    if (written.length === 0 && kept.size > 0) break;

    const results: string[] = [];
    let isMended = true;
    for (const probe of written) {
      onActivity?.(`trying the model's probe ${probe.name}`);
      const others = withPassed(
        before,
        [...kept].flatMap(([name, passed]) => (name === probe.name ? [] : passed)),
      );
      const judged = tried.get(probe.code) ?? (await judge(draft, renamed(probe, others.made), targets, machinery));
      tried.set(probe.code, judged);
      const { passed, remarks } = judged;
      const gain = (each: Passed | undefined): number => (each ? gainOf(each, others, targets) : 0);
      const isKept = passed !== undefined && gain(passed) >= Math.max(1, gain(kept.get(probe.name)));
      if (isKept) kept.set(probe.name, passed);
      if (!passed) [isMended, trouble] = [false, `the model's probe was dropped: ${summaryOf(remarks)}`];
      const outcome = isKept ? 'is kept' : passed ? 'is not kept, since it reaches nothing new' : 'is rejected';
      results.push([`probe_${probe.name} ${outcome}.`, ...remarks.map(indent)].join('\n'));
    }
    const now = withPassed(before, [...kept.values()]);
    const unprobed = targets.filter((target) => !isProbed(now, target)).map(({ name }) => name);
    if (isMended && !targets.some((target) => wants(now, target))) break;
    if (unprobed.length > 0) results.push(`No probe calls ${unprobed.join(', ')} yet.`);
    const feedback = asset('prompts/round.md', { results: results.join('\n\n'), unreached: unreached() });
    messages.push(reply, { role: 'user', text: written.length > 0 ? feedback : asset('prompts/no-probe.md') });
  }
  if (!author.failure)
    for (const target of targets)
      before.reasons.set(target, [before.reasons.get(target), trouble].filter(Boolean).join('; '));
  return [...kept.values()];
}

function withPassed({ made, checks, reasons }: Standing, passed: Passed[]): Standing {
  return {
    made: [...made, ...passed.map((each) => each.made)],
    checks: [...checks, ...passed.map(({ vetted }) => vetted)],
    reasons,
  };
}

function isProbed({ made }: Standing, target: ProjectFunction): boolean {
  return made.some(({ targets }) => targets.includes(target));
}

function wants(standing: Standing, target: ProjectFunction): boolean {
  return !isProbed(standing, target) || unreachedLines(standing, [target]).length > 0;
}

/** Of all that the targets may run. */
function unreachedLines({ checks }: Standing, targets: ProjectFunction[]): Line[] {
  const names = new Set(targets.flatMap(({ reaches }) => reaches.map(({ name }) => name)));
  const functions = checks.flatMap((each) => each.functions).filter(({ name }) => names.has(name));
  return [...groupBy(functions, ({ id }) => id).values()].flatMap((same) => {
    const [{ file, name, lines }] = same as [Vetted['functions'][number]];
    return lines
      .filter((line) => !same.some(({ reached }) => reached.includes(line)))
      .map((line) => ({ file, name, line }));
  });
}

/** How many lines and targets this probe adds to the others'. */
function gainOf(passed: Passed, others: Standing, targets: ProjectFunction[]): number {
  const linesOf = (checks: Vetted[]): Set<string> =>
    new Set(
      checks.flatMap(({ functions }) => functions.flatMap(({ id, reached }) => reached.map((line) => `${id}:${line}`))),
    );
  const called = targets.filter((target) => passed.made.targets.includes(target) && !isProbed(others, target));
  return linesOf([...others.checks, passed.vetted]).size - linesOf(others.checks).size + called.length;
}

function renamed({ name, code }: Written, others: Made[]): Written {
  const free = freeName(name, others);
  return { name: free, code: code.replace(new RegExp(`\\bprobe_${name}\\b`, 'g'), `probe_${free}`) };
}

function summaryOf([first = '']: string[]): string {
  return /error: .*|undefined reference.*/.exec(first)?.[0] ?? first.split(/\n|: \{/)[0] ?? '';
}
