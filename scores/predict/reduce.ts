import { Matrix, QrDecomposition } from 'ml-matrix';
import { PCA } from 'ml-pca';
import { mean } from '../../system/collections.js';
import type { Random } from '../random.js';
import { normalNoise } from './density.js';

const COMPONENTS = 8;

/** The subspace is wider than what is kept, so that the last component is found as well as the first. */
const SUBSPACE = { width: 3 * COMPONENTS, rounds: 6 };

/** The leading principal components of the rows, scaled together to a mean variance of 1. The rows must differ. */
export function reduce(embeddings: number[][], random: Random): Matrix {
  const narrow = inLeadingSubspace(new Matrix(embeddings).center('column'), random);
  const pca = new PCA(narrow, { method: 'covarianceMatrix' });
  const variances = pca.getEigenvalues().slice(0, COMPONENTS);
  return pca.predict(narrow, { nComponents: variances.length }).div(Math.sqrt(mean(variances)));
}

/** By subspace iteration. An exact PCA grows with the cube of the dimensions, of which a hosted model has thousands. */
function inLeadingSubspace(centred: Matrix, random: Random): Matrix {
  if (centred.columns <= SUBSPACE.width) return centred;
  const transposed = centred.transpose();
  let basis = normalNoise(centred.columns, SUBSPACE.width, random);
  for (let round = 0; round < SUBSPACE.rounds; round++) {
    basis = new QrDecomposition(transposed.mmul(centred.mmul(basis))).orthogonalMatrix;
  }
  return centred.mmul(basis);
}
