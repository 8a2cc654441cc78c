import { groupBy } from '../../system/collections.js';

type NameAndForm = [name: string, form: string];

/** Names cut to a width, so that those which differ still do. One for which that takes more room gets more. */
export function shortenedApart(names: string[], width: number): string[] {
  const forms = new Map<string, string>();
  for (let room = width; ; ) {
    const left = [...new Set(names)].filter((name) => name.length > room && !forms.has(name));
    if (left.length === 0) break;
    const taken = new Set(forms.values());
    for (const [form, [only, other]] of groupBy(formsOf(left, room), ([, form]) => form)) {
      if (only && !other && !taken.has(form)) forms.set(only[0], form);
    }
    // The fewer are left, the later they part, so the same room may do for the rest.
    if (forms.size === taken.size) room++;
  }
  return names.map((name) => forms.get(name) ?? name);
}

/** Those that differ only in the middle, as the variants of a corpus may, keep their start and where they part. */
function formsOf(names: string[], width: number): NameAndForm[] {
  return [...groupBy(names, (name) => withoutMiddle(name, width))].flatMap(([form, alike]): NameAndForm[] => {
    const [first = ''] = alike;
    if (alike.length === 1) return [[first, form]];
    const start = first.slice(0, Math.floor(width / 3));
    const parting = first.split('').findIndex((letter, at) => alike.some((name) => name[at] !== letter));
    const from = parting < 0 ? first.length : parting;
    return alike.map((name) => [name, `${start}…${withoutMiddle(name.slice(from), width - start.length - 1)}`]);
  });
}

/** The names of models differ at both ends. */
function withoutMiddle(name: string, width: number): string {
  if (name.length <= width) return name;
  const head = Math.ceil((width - 1) / 2);
  return `${name.slice(0, head)}…${name.slice(name.length - (width - 1 - head))}`;
}
