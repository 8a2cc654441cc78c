import { Matrix } from 'ml-matrix';
import { PCA } from 'ml-pca';
import { expect, test } from 'vitest';
import { BLUR, normalNoise } from '../../../scores/predict/density.js';
import { boundOf, fitIwae, parametersOf } from '../../../scores/predict/iwae.js';
import { fitMixture } from '../../../scores/predict/mixture.js';
import { newNetwork } from '../../../scores/predict/network.js';
import { reduce } from '../../../scores/predict/reduce.js';
import { seededRandom } from '../../../scores/random.js';
import { mean, sum } from '../../../system/collections.js';

test.each([1, 5, 50])('with the exact posterior, the bound is the likelihood for K = %i', (draws) => {
  // Near zero, tanh is the identity.
  const linear = (slope, variance) => ({
    hidden: Matrix.rowVector([1e-5, 0]),
    mean: Matrix.rowVector([slope * 1e5, 0]),
    logDeviation: Matrix.rowVector([0, Math.log(variance) / 2]),
  });
  const iwae = { encoder: linear(0.5, 0.5), decoder: linear(1, 1) };
  expect(boundOf(iwae, [[1]], normalNoise(1, draws, seededRandom(draws))).bounds[0]).toBeCloseTo(-1.515512, 6);
});

test('every gradient of the bound is that of finite differences', () => {
  const random = seededRandom(1);
  const iwae = { encoder: newNetwork(3, 2, random), decoder: newNetwork(2, 3, random) };
  for (const matrix of parametersOf(iwae)) matrix.add(normalNoise(matrix.rows, matrix.columns, random).mul(0.1));
  const [points, noise] = [normalNoise(2, 3, random).to2DArray(), normalNoise(2, 8, random)];
  const gradients = parametersOf(boundOf(iwae, points, noise).gradient());

  for (const [index, matrix] of parametersOf(iwae).entries()) {
    for (const [row, column, value] of [...matrix]) {
      const at = (moved) => {
        matrix.set(row, column, moved);
        return sum(boundOf(iwae, points, noise).bounds);
      };
      expect(gradients[index].get(row, column)).toBeCloseTo((at(value + 1e-6) - at(value - 1e-6)) / 2e-6, 6);
      matrix.set(row, column, value);
    }
  }
});

test.each([
  ['an IWAE', fitIwae, 0.15],
  ['a mixture', fitMixture, 0.05],
])('%s learns the density of two weighted clusters', (_, fitDensity, tolerance) => {
  const random = seededRandom(2);
  const around = (count, x) => normalNoise(count, 2, random).mul(BLUR).addRowVector([x, 0]).to2DArray();
  const points = new Matrix([...Array(5).fill([-1.5, 0]), ...Array(5).fill([1.5, 0])]);
  const logDensity = fitDensity({ points, weights: [...Array(5).fill(1), ...Array(5).fill(3)] }, random);

  const bump = ([x, y], centre) =>
    Math.exp(-((x - centre) ** 2 + y ** 2) / (2 * BLUR ** 2)) / (2 * Math.PI * BLUR ** 2);
  const unseen = [...around(100, -1.5), ...around(300, 1.5)];
  const truth = unseen.map((point) => Math.log(0.25 * bump(point, -1.5) + 0.75 * bump(point, 1.5)));
  expect(Math.abs(mean(truth) - mean(logDensity(new Matrix(unseen))))).toBeLessThan(tolerance);
});

test('the components are those of an exact PCA, also for fewer points than components', () => {
  const random = seededRandom(3);
  const rows = normalNoise(80, 60, random).mulRowVector(Array.from({ length: 60 }, (_, index) => 1 / (1 + index)));
  const pca = new PCA(rows);
  const exact = pca.predict(rows, { nComponents: 8 }).div(Math.sqrt(mean(pca.getEigenvalues().slice(0, 8))));
  expect(reduce(rows.to2DArray(), random).abs().sub(exact.abs()).abs().max()).toBeLessThan(1e-3);

  const three = reduce(
    [0, 1, 2, 2].map((row) => rows.getRow(row)),
    random,
  );
  expect(mean(three.variance('column'))).toBeCloseTo(1);
});
