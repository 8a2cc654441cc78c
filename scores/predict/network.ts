import { Matrix, MatrixTransposeView } from 'ml-matrix';
import type { Random } from '../random.js';
import { normalNoise } from './density.js';

/** One hidden layer, which gives a Gaussian for each input. The last column of each matrix is its bias. */
export type Network = { hidden: Matrix; mean: Matrix; logDeviation: Matrix };

/** In each column, a Gaussian whose rows are independent. */
type Gaussians = { mean: Matrix; logDeviation: Matrix };

/** `backward` takes the gradient at the output, and gives those at the network's parameters and at its input. */
export type Pass = Gaussians & { backward: (gradient: Gaussians) => { network: Network; input: Matrix } };

const HIDDEN_UNITS = 16;

/** Each input is a column, which is quicker, since a matrix allocates an array for each row. */
export function forward(network: Network, input: Matrix): Pass {
  const biasedInput = withOnes(input);
  const hidden = network.hidden.mmul(biasedInput).tanh();
  const biasedHidden = withOnes(hidden);
  return {
    mean: network.mean.mmul(biasedHidden),
    logDeviation: network.logDeviation.mmul(biasedHidden),
    backward({ mean, logDeviation }) {
      const slopeOfTanh = Matrix.mul(hidden, hidden).neg().add(1);
      const atHidden = backThrough(network.mean, mean)
        .add(backThrough(network.logDeviation, logDeviation))
        .mul(slopeOfTanh);
      const transposed = new MatrixTransposeView(biasedHidden);
      return {
        network: {
          hidden: atHidden.mmul(new MatrixTransposeView(biasedInput)),
          mean: mean.mmul(transposed),
          logDeviation: logDeviation.mmul(transposed),
        },
        input: backThrough(network.hidden, atHidden),
      };
    },
  };
}

/** It starts near the standard normal. */
export function newNetwork(inputs: number, outputs: number, random: Random): Network {
  return {
    hidden: normalNoise(HIDDEN_UNITS, inputs + 1, random).div(Math.sqrt(inputs + 1)),
    mean: normalNoise(outputs, HIDDEN_UNITS + 1, random).mul(0.1),
    logDeviation: Matrix.zeros(outputs, HIDDEN_UNITS + 1),
  };
}

function withOnes(matrix: Matrix): Matrix {
  return Matrix.ones(matrix.rows + 1, matrix.columns).setSubMatrix(matrix, 0, 0);
}

function backThrough(layer: Matrix, gradient: Matrix): Matrix {
  return layer
    .transpose()
    .removeRow(layer.columns - 1)
    .mmul(gradient);
}
