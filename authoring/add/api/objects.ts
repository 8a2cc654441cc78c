import type { ProjectFunction } from './functions.js';
import type { CType } from './types.js';

/** Why no rule may fill in or look into a struct of this function: the project makes and frees those, so they are its own. */
export function objectOf({ parameters, returns }: ProjectFunction, all: ProjectFunction[]): string | undefined {
  const pointsTo = (type: CType, name: string): boolean => type.kind === 'pointer' && structBehind(type) === name;
  const isMade = (name: string): boolean =>
    all.some((each) => pointsTo(each.returns, name) && each.libc.some((symbol) => symbol.endsWith('alloc')));
  const isFreed = (name: string): boolean =>
    all.some((each) => each.parameters.some(({ type }) => pointsTo(type, name)) && each.libc.includes('free'));
  const names = [...parameters.map(({ type }) => type), returns].flatMap((type) => structBehind(type) ?? []);
  const object = names.find((name) => isMade(name) && isFreed(name));
  return object && `it works on a ${object}, which only the project may make`;
}

function structBehind(type: CType): string | undefined {
  if (type.kind !== 'pointer') return undefined;
  return type.to.kind === 'struct' ? type.to.spelling : structBehind(type.to);
}
