import { Matrix } from 'ml-matrix';

const DECAY = { mean: 0.9, square: 0.999 };

/** Climbs by Adam, changing `parameters` in place. The rate falls to zero, so that the last steps add no noise. */
export function maximise(parameters: Matrix[], gradients: () => Matrix[], steps: number, firstRate: number): void {
  const moments = parameters.map((parameter) => {
    const { rows, columns } = parameter;
    return { parameter, mean: Matrix.zeros(rows, columns), square: Matrix.zeros(rows, columns) };
  });
  for (let step = 1; step <= steps; step++) {
    const unbiasing = Math.sqrt(1 - DECAY.square ** step) / (1 - DECAY.mean ** step);
    const rate = firstRate * (1 - (step - 1) / steps) * unbiasing;
    const all = gradients();
    for (const [index, { parameter, mean, square }] of moments.entries()) {
      const gradient = all[index] as Matrix;
      mean.mul(DECAY.mean).add(Matrix.mul(gradient, 1 - DECAY.mean));
      square.mul(DECAY.square).add(Matrix.mul(gradient, gradient).mul(1 - DECAY.square));
      parameter.add(Matrix.mul(mean, rate).div(Matrix.sqrt(square).add(1e-8)));
    }
  }
}
