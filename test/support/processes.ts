import { readdirSync, readFileSync } from 'node:fs';

function statOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return state === 'Z' ? undefined : { pid: Number(pid), parent: Number(parent) };
  } catch {
    return undefined;
  }
}

export const isRunning = (pid) => statOf(pid) !== undefined;

export function descendantsOf(pid) {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && statOf(name)) || []);
  const below = (parent) =>
    all.filter((each) => each.parent === parent).flatMap((each) => [each.pid, ...below(each.pid)]);
  return below(pid);
}
