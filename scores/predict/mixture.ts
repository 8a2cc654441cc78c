import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { sum } from '../../system/collections.js';
import type { Random } from '../random.js';
import { BLUR, type Cloud, drawPoints, LOG_ROOT_TWO_PI, type LogDensity, logSumExp, softmax } from './density.js';

type Component = { share: number; mean: number[]; covariance: Matrix };

const COMPONENTS = 3;
const ROUNDS = 30;

/** A Gaussian mixture with full covariances, by expectation maximisation. It is the IWAE's baseline. */
export function fitMixture(cloud: Cloud, random: Random): LogDensity {
  const { points, weights } = cloud;
  const covariance = Matrix.eye(points.columns);
  let components = spreadOut(cloud, random).map((mean): Component => ({ share: 1, mean, covariance }));
  for (let round = 0; round < ROUNDS; round++) {
    const memberships = new Matrix(logJoint(components, points).map(softmax)).mulColumnVector(weights);
    components = memberships
      .div(sum(weights))
      .transpose()
      .to2DArray()
      .filter((shares) => sum(shares) > 0)
      .map((shares) => componentOf(points, shares));
  }
  return (others) => logJoint(components, others).map(logSumExp);
}

/** The first means, as in k-means++. Components that began at one place would never part. */
function spreadOut({ points, weights }: Cloud, random: Random): number[][] {
  const means = drawPoints({ points, weights }, 1, random);
  for (let added = 1; added < COMPONENTS; added++) {
    const squared = new Matrix(means.map((mean) => points.clone().subRowVector(mean).pow(2).sum('row')));
    const chances = weights.map((weight, index) => weight * squared.minColumn(index));
    means.push(...drawPoints({ points, weights: chances }, 1, random));
  }
  return means;
}

function componentOf(points: Matrix, shares: number[]): Component {
  const share = sum(shares);
  const mean = Matrix.rowVector(shares).mmul(points).div(share).to1DArray();
  const scaled = points
    .clone()
    .subRowVector(mean)
    .mulColumnVector(shares.map((each) => Math.sqrt(each / share)));
  const blur = Matrix.eye(points.columns).mul(BLUR ** 2);
  return { share, mean, covariance: scaled.transpose().mmul(scaled).add(blur) };
}

/** For each point, log p(point, component) of each component. */
function logJoint(components: Component[], points: Matrix): number[][] {
  const byComponent = components.map(({ share, mean, covariance }) => {
    const factors = new CholeskyDecomposition(covariance);
    const logScale = sum(factors.lowerTriangularMatrix.diag().map(Math.log)) + points.columns * LOG_ROOT_TWO_PI;
    const centred = points.clone().subRowVector(mean).transpose();
    const squaredDistances = factors.solve(centred).mul(centred).sum('column');
    return squaredDistances.map((squared) => Math.log(share) - squared / 2 - logScale);
  });
  return new Matrix(byComponent).transpose().to2DArray();
}
