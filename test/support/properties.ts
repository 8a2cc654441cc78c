import fc from 'fast-check';

/** Takes arbitraries and then a check of their values, which gets the same ones on every run. */
export function holds(...arbitrariesAndCheck) {
  const check = arbitrariesAndCheck.pop();
  const property = fc.asyncProperty(...arbitrariesAndCheck, async (...values) => void (await check(...values)));
  return fc.assert(property, { seed: 1, numRuns: 100 });
}

/** Text made of these pieces, which gets further into a parser than random letters do. */
export const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' });
