import type { Turn } from '../events.js';
import { isObject, jsonOrNothing } from '../model/json.js';

/** One value of an answer, as it was written. `name` is empty where none was given. */
export type Line = { name: string; value: string };

/** A chat template may have opened the tag. */
const THINKING = /^.*<\/think>|<think>.*/s;

/** Far above any right value, or JSON of them all. A model that runs on must not tie up the patterns below. */
const LONGEST = 4000;

const BULLET = /^([-*]|\d+[.)])\s+(?=\D)/;
const NAMED = /^(?<name>[`*]*"[^"]*"[`*]*|[^"=:]+?(\s"[^"]*")?)\s*[=:](\*\*)?\s*(?<value>.*)$/;
const BARE_VALUE = /^(["[].*|(hex\s)?[-+\w.]+(\s[\da-f]{2})*)$/i;

/** The values that a reply ends on, or none if it has no answer. `names` are those that it should use. */
export function readAnswer({ text, isCutOff }: Pick<Turn, 'text' | 'isCutOff'>, names: string[]): Line[] {
  const said = text.replace(THINKING, '').replaceAll('\r\n', '\n');
  const tagged = [...said.matchAll(/<answer>((?:(?!<answer>).)*?)<\/answer>/gis)].at(-1)?.[1];
  // What a reply was cut off in is not its last word.
  if (tagged === undefined && isCutOff) return [];
  const block =
    tagged ?? /^.*<answer>(.*)/is.exec(said)?.[1] ?? [...said.matchAll(/^```.*\n([\s\S]*?)^```/gm)].at(-1)?.[1];
  const body = (block ?? said).replace(/^\s*```.*$/gm, '').trim();
  const fromJson = body.length <= LONGEST && linesOfJson(body);
  if (fromJson) return fromJson;

  const rows = body.split('\n').flatMap((row) => row.trim().slice(0, LONGEST).replace(BULLET, '') || []);
  const lines = rows.map((row) => lineOf(row, names));
  if (block !== undefined) return lines.filter((line) => line !== undefined);
  // Amid prose, only the last stretch of lines with the right names is an answer.
  const isAnswer = lines.map((line) => line !== undefined && (names.includes(line.name) || rows.length === 1));
  const end = isAnswer.lastIndexOf(true) + 1;
  return lines.slice(isAnswer.slice(0, end).lastIndexOf(false) + 1, end) as Line[];
}

function lineOf(row: string, names: string[]): Line | undefined {
  const text = row.replace(/^`(.*)`$/, '$1');
  // A name may itself hold a colon or an equals sign.
  const known = names.find((name) => text.startsWith(`${name} = `));
  if (known !== undefined) return { name: known, value: text.slice(known.length + 3) };
  const { name, value = '' } = NAMED.exec(text)?.groups ?? {};
  if (name !== undefined) return { name: name.replace(/^[`*"]+|[`*"]+$/g, ''), value };
  return BARE_VALUE.test(text) ? { name: '', value: text } : undefined;
}

/** `{"name": value}`, `[value]` or `[{"name": name, "value": value}]`. */
function linesOfJson(body: string): Line[] | undefined {
  // Numbers keep their digits, which a double would lose, behind a character that marks them.
  const json = jsonOrNothing(
    body.replace(/"(?:\\.|[^"\\])*"|(-?(?:\d[\w.+-]*|Infinity|NaN))/g, (all, number) =>
      number ? `"\\uffff${number}"` : all,
    ),
  );
  const written = (value: unknown): string => JSON.stringify(value).replace(/"\uffff([^"]*)"/g, '$1');
  if (isObject(json)) return Object.entries(json).map(([name, value]) => ({ name, value: written(value) }));
  if (!Array.isArray(json)) return undefined;
  return json.map((item) =>
    isObject(item) && 'value' in item
      ? { name: String(item.name ?? ''), value: written(item.value) }
      : { name: '', value: written(item) },
  );
}
