import type { Parameter, ProjectFunction } from '../api/functions.js';
import { type CType, isByte, isChar, isNumber, isPlain } from '../api/types.js';

/** Whether the function reads what a pointer points to, writes it, or both. */
type Flow = 'in' | 'out' | 'both';

/** What a pointer parameter may mean. `length` is the parameter that gives its size. */
export type Role = { length?: Parameter } & (
  | { kind: 'one'; flow: Flow }
  /** With neither a length nor a bound, an input is a block of some fixed size, and an output is given ample room. */
  | { kind: 'array'; flow: Flow; bound?: string }
  | { kind: 'text'; flow: 'in' | 'both'; hasRoom?: boolean }
  /** `char **end`, which the function sets. */
  | { kind: 'pointer' }
  /** `const char **text`, which the function moves on. */
  | { kind: 'cursor' }
);

/**
 * One guess at what a signature means: a role for each pointer. C's types cannot say, so the sanitizers choose among
 * these. `doubt` counts the parameters whose names speak against it.
 */
export type Reading = { roles: Map<Parameter, Role>; doubt: number };

const LENGTH =
  /len|size|count|cnt|cap|bytes|sz|^n$|^n_|^num|^n(memb|elem|item|char|val)|^[lm]$|^max$|_max$|^avail|^room/i;

const TEXT = /str(?!eam)|text|name|word|line|path|utf|^s\d?$/i;

const MOST_READINGS = 32;
const MOST_POINTERS = 6;

/** The likeliest first, or else why the signature is not plain. */
export function readingsOf({ parameters, returns, isVariadic }: ProjectFunction): Reading[] | string {
  if (isVariadic) return 'it takes a variable number of arguments';
  const odd = parameters.find((each) => !isPlain(each.type) && rolesOf(each, parameters).length === 0);
  if (odd) return `its parameter ${odd.name} is ${describe(odd.type)}`;
  const returned = returns.kind === 'pointer' ? returns.to : returns;
  if (returned.kind !== 'void' && !isPlain(returned)) return `its result is ${describe(returns)}`;
  const pointers = parameters.filter(({ type }) => type.kind === 'pointer');
  if (pointers.length > MOST_POINTERS) return `it takes more than ${MOST_POINTERS} pointers`;

  let guesses = [{ roles: new Map<Parameter, Role>(), rank: 0 }];
  for (const pointer of pointers) {
    guesses = guesses.flatMap(({ roles, rank }) =>
      // A `size_t *` that is an earlier buffer's length has no role of its own.
      isLengthIn(roles, pointer)
        ? [{ roles, rank }]
        : rolesOf(pointer, parameters).map((role, index) => ({
            roles: new Map(roles).set(pointer, role),
            rank: rank + index,
          })),
    );
  }
  return guesses
    .map(({ roles, rank }) => ({ roles, rank, doubt: doubtOf(roles, parameters) }))
    .sort((a, b) => a.doubt - b.doubt || a.rank - b.rank)
    .slice(0, MOST_READINGS);
}

export function isLengthIn(roles: Reading['roles'], parameter: Parameter): boolean {
  return [...roles.values()].some(({ length }) => length === parameter);
}

function doubtOf(roles: Reading['roles'], parameters: Parameter[]): number {
  const numbers = parameters.filter(({ type }) => isNumber(type));
  const lengthsOfNothing = [...roles].filter(
    ([{ name }, role]) => role.kind === 'one' && role.flow === 'both' && LENGTH.test(name),
  );
  return lengthsOfNothing.length + numbers.filter((each) => soundsLikeLength(each) !== isLengthIn(roles, each)).length;
}

function soundsLikeLength({ name, type }: Parameter): boolean {
  return (
    LENGTH.test(name) || (type.spelling === 'size_t' && !/pos|ind|idx|off|start|from|width|^[ijk]$|^at$/i.test(name))
  );
}

/** The likeliest first. An output is tried before a buffer that is changed in place, since reading one gives it away. */
function rolesOf(parameter: Parameter, all: Parameter[]): Role[] {
  const { type, bound } = parameter;
  if (type.kind !== 'pointer') return [];
  const { to } = type;
  if (to.kind === 'pointer') {
    if (to.isConst || !(isByte(to.to) || isPlain(to.to))) return [];
    return isChar(to.to) ? [{ kind: 'pointer' }, { kind: 'cursor' }] : [{ kind: 'pointer' }];
  }
  if (!isByte(to) && !isPlain(to)) return [];

  const flows: Flow[] = to.isConst ? ['in'] : ['out', 'both'];
  const arrays = (size: { length?: Parameter; bound?: string }): Role[] =>
    flows.map((flow) => ({ kind: 'array', flow, ...size }));
  if (bound) {
    const length = all.find(({ name }) => name === bound);
    return arrays(length ? { length } : { bound });
  }
  const { own, shared, byPointer } = lengthsOf(parameter, all);
  const sized = (length: Parameter | undefined): Role[] => (length ? arrays({ length }) : []);
  const ones = flows.map((flow): Role => ({ kind: 'one', flow }));
  if (to.kind === 'void') return [...sized(own ?? shared), ...(own || shared ? arrays({}) : []), ...sized(byPointer)];
  // What lies behind a struct is more likely its own data than more of its kind.
  const unsized = to.kind === 'struct' ? [] : arrays({});
  if (!isByte(to)) return [...sized(own), ...ones, ...sized(shared), ...sized(byPointer), ...unsized];

  const flow = to.isConst ? 'in' : 'both';
  const texts: Role[] = [{ kind: 'text', flow }];
  if (own && /len|size/i.test(own.name)) texts.push({ kind: 'text', flow, length: own });
  if (isChar(to) && !to.isConst) texts.push({ kind: 'text', flow, hasRoom: true, length: own ?? shared });
  const [loose = ones[0] as Role, ...blocks] = arrays({});
  if (to.isConst) {
    return isChar(to)
      ? [...sized(own), ...texts, ...sized(shared), loose]
      : [
          ...sized(own ?? shared),
          ...sized(byPointer),
          ...(TEXT.test(parameter.name) ? [...texts, loose] : [loose, ...texts]),
        ];
  }
  const [output = [], inPlace = []] = sized(own ?? shared).map((role) => [role]);
  const [first, second] = own ? [[...output, ...inPlace, loose], []] : [[...output, loose], inPlace];
  return [...first, ...sized(byPointer), ...(isChar(to) ? [...texts, ...second] : [...second, ...texts]), ...blocks];
}

/** `own` is named after it or stands beside it. `shared` is the nearest other that it could have. */
function lengthsOf(
  pointer: Parameter,
  all: Parameter[],
): { own?: Parameter; shared?: Parameter; byPointer?: Parameter } {
  const index = all.indexOf(pointer);
  const isPointer = (each: Parameter | undefined): boolean => each?.type.kind === 'pointer';
  const stemOf = (name: string): string => name.toLowerCase().replace(/_|buf(fer)?$|ptr$/g, '');
  const isNamedAfter = (length: Parameter, buffer: Parameter): boolean =>
    isPointer(buffer) &&
    stemOf(length.name).replace(/len(gth)?|size|count|cap(acity)?|max|sz|^n(um)?(?=.)/g, '') === stemOf(buffer.name);

  const numbers = all.filter(({ type }) => isNumber(type));
  const lengths = numbers.filter(soundsLikeLength);
  const free = lengths.filter((length) => !all.some((other) => isNamedAfter(length, other)));
  const [before, after] = [all[index - 1], all[index + 1]];
  // In `(n, a, m, b)` each length comes first, and in `(a, n, b, m)` last.
  const lengthsLead = lengths.length > 0 && all.indexOf(lengths[0] as Parameter) < all.findIndex(isPointer);
  const own =
    lengths.find((length) => isNamedAfter(length, pointer)) ??
    free.find((length) => length === (lengthsLead ? before : after));

  const distance = (other: Parameter): number => Math.abs(all.indexOf(other) - index - 0.25);
  const [shared] = [lengths, numbers].flatMap((some) => some.toSorted((a, b) => distance(a) - distance(b)));
  const pointed = all
    .slice(index + 1)
    .filter(({ name, type }) => type.kind === 'pointer' && isNumber(type.to) && !type.to.isConst && LENGTH.test(name));
  const byPointer =
    pointed.find((length) => isNamedAfter(length, pointer)) ?? pointed.find((length) => length === after);
  return own ? { own } : { shared, byPointer };
}

function describe(type: CType): string {
  const target = type.kind === 'pointer' ? type.to : type;
  if (target.kind === 'other') return target.what === 'a function' ? 'a callback' : target.what;
  if (target.kind === 'void') return 'a void * of unknown size';
  if (target.spelling === 'FILE') return 'a FILE';
  if (target.kind === 'struct') return `a ${type.spelling}, which is opaque, large or holds pointers`;
  return `a ${type.spelling}`;
}
