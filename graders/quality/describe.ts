import { count } from '../../system/text.js';
import type { ClippyFindings, OwnTests, Quality, Sites, SourceMeasures } from './result.js';

type Row = [name: string, text: string];

const SHOWN = 3;
const NAME_WIDTH = 14;

/** A line for each measure, with its first few places. */
export function describeQuality({ source, clippy, tests, reasons }: Quality): string {
  const unknown = (name: keyof typeof reasons): string => `not measured: ${reasons[name]}`;
  const rows: Row[] = [
    ...(source ? sourceRows(source) : [['source', unknown('source')] satisfies Row]),
    ['clippy', clippy ? describeClippy(clippy) : unknown('clippy')],
    ['its own tests', tests ? describeTests(tests) : unknown('tests')],
  ];
  return ['quality', ...rows.map(([name, text]) => `  ${name.padEnd(NAME_WIDTH)} ${text}`)].join('\n');
}

function sourceRows({ size, unsafe, rawPointers, unwraps, panics, staticMuts, complexity }: SourceMeasures): Row[] {
  const against = size.ratio === null ? '' : `, ${size.ratio.toFixed(2)} times the C's`;
  const worst = complexity.worst
    .slice(0, SHOWN)
    .map(({ name, file, line, complexity }) => `${name} ${complexity} (${file}:${line})`);
  return [
    ['size', `${count(size.rust, 'line')}${against}`],
    ['unsafe', describeSites(unsafe, unsafe.lines > 0 ? `, over ${count(unsafe.lines, 'line')}` : '')],
    ['raw pointers', describeSites(rawPointers)],
    ['static mut', describeSites(staticMuts)],
    ['unwrap, expect', describeSites(unwraps)],
    ['panic sites', describeSites(panics)],
    [
      'complexity',
      complexity.mean === null ? 'no function' : `mean ${complexity.mean.toFixed(1)}; ${worst.join(', ')}`,
    ],
  ];
}

function describeSites({ count: total, places }: Sites, more = ''): string {
  const shown = places.slice(0, SHOWN).map(({ file, line }) => `${file}:${line}`);
  return total === 0 ? '0' : `${total}${more} (${[...shown, ...(total > SHOWN ? ['…'] : [])].join(', ')})`;
}

function describeClippy({ count: total, perThousandLines, lints }: ClippyFindings): string {
  const commonest = lints
    .slice(0, SHOWN)
    .map((each) => `\n${' '.repeat(NAME_WIDTH + 5)}${each.lint} ${describeSites(each)}`);
  return `${count(total, 'finding')}, ${perThousandLines.toFixed(1)} in a thousand lines${commonest.join('')}`;
}

function describeTests({ status, counts, detail }: OwnTests): string {
  const figures = Object.entries(counts ?? {}).flatMap(([name, amount]) => (amount > 0 ? `${amount} ${name}` : []));
  const notes = [figures.join(', '), detail].filter(Boolean).join('; ');
  return `${status.replaceAll('-', ' ')}${notes && ` (${notes})`}`;
}
