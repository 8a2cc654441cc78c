import { Matrix } from 'ml-matrix';
import { chunksOf } from '../../system/collections.js';
import type { Random } from '../random.js';
import { maximise } from './adam.js';
import {
  BLUR,
  type Cloud,
  drawPoints,
  LOG_ROOT_TWO_PI,
  type LogDensity,
  logSumExp,
  normalNoise,
  softmax,
} from './density.js';
import { forward, type Network, newNetwork } from './network.js';

/** An importance-weighted autoencoder: q(z|x) and p(x|z), where p(z) is the standard normal. */
export type Iwae = { encoder: Network; decoder: Network };

const LATENTS = 3;
const TRAINING = { steps: 500, batch: 32, rate: 0.05 };

/** K, the draws of z for each point. */
const DRAWS = { training: 5, scoring: 50 };

export function fitIwae(cloud: Cloud, random: Random): LogDensity {
  const { columns } = cloud.points;
  const iwae = { encoder: newNetwork(columns, LATENTS, random), decoder: newNetwork(LATENTS, columns, random) };
  const gradients = (): Matrix[] => {
    const batch = new Matrix(drawPoints(cloud, TRAINING.batch, random));
    batch.add(normalNoise(batch.rows, columns, random).mul(BLUR));
    const noise = normalNoise(LATENTS, batch.rows * DRAWS.training, random);
    return parametersOf(boundOf(iwae, batch.to2DArray(), noise).gradient());
  };
  maximise(parametersOf(iwae), gradients, TRAINING.steps, TRAINING.rate);

  // The same draws for every point, so that they add little to the differences between points.
  const noise = normalNoise(LATENTS, DRAWS.scoring, random);
  return (points) => points.to2DArray().flatMap((point) => boundOf(iwae, [point], noise).bounds);
}

/**
 * For each point, `logsumexp_k [log p(x|z_k) + log p(z_k) − log q(z_k|x)] − log K`, and the gradient of their sum.
 * `noise` has K standard normal columns for the first point, then K for the second, and so on.
 */
export function boundOf(iwae: Iwae, points: number[][], noise: Matrix): { bounds: number[]; gradient: () => Iwae } {
  const draws = noise.columns / points.length;
  const owners = Array.from({ length: noise.columns }, (_, column) => Math.floor(column / draws));
  const x = new Matrix(points).transpose().subMatrixColumn(owners);
  const posterior = forward(iwae.encoder, x);
  const offset = Matrix.exp(posterior.logDeviation).mul(noise);
  const z = Matrix.add(posterior.mean, offset);
  const likelihood = forward(iwae.decoder, z);
  const deviation = Matrix.exp(likelihood.logDeviation);
  const residual = Matrix.sub(x, likelihood.mean).div(deviation);

  const logRatios = logNormal(residual, likelihood.logDeviation)
    .add(logNormal(z, 0))
    .sub(logNormal(noise, posterior.logDeviation));
  const byPoint = chunksOf(logRatios.to1DArray(), draws);

  const gradient = (): Iwae => {
    const shares = byPoint.flatMap(softmax);
    const weighed = (matrix: Matrix): Matrix => matrix.mulRowVector(shares);
    const decoder = likelihood.backward({
      mean: weighed(Matrix.div(residual, deviation)),
      logDeviation: weighed(Matrix.mul(residual, residual).sub(1)),
    });
    const atZ = decoder.input.sub(weighed(z.clone()));
    const encoder = posterior.backward({ mean: atZ, logDeviation: Matrix.mul(atZ, offset).addRowVector(shares) });
    return { encoder: encoder.network, decoder: decoder.network };
  };
  return { bounds: byPoint.map((each) => logSumExp(each) - Math.log(draws)), gradient };
}

export function parametersOf({ encoder, decoder }: Iwae): Matrix[] {
  return [encoder, decoder].flatMap(({ hidden, mean, logDeviation }) => [hidden, mean, logDeviation]);
}

/** A row with the log density of each column, whose values are given in deviations from their means. */
function logNormal(standardised: Matrix, logDeviation: Matrix | number): Matrix {
  const terms = Matrix.mul(standardised, standardised).div(-2).sub(logDeviation).sub(LOG_ROOT_TWO_PI);
  return Matrix.rowVector(terms.sum('column'));
}
