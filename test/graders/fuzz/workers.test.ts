import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../../system/paths.js';

test('workers can be ended at any moment of their start, which does not abort the process', async () => {
  const script = `
    const { startWorkers } = await import('./dist/graders/fuzz/workers.js');
    for (let ms = 0; ms < 300; ms += 30) {
      const workers = startWorkers(2);
      await new Promise((resolve) => setTimeout(resolve, ms));
      await workers[Symbol.asyncDispose]();
    }
    console.log('ended');`;
  const { stdout } = await execa(process.execPath, ['-e', `(async () => { ${script} })()`], { cwd: packageRoot });
  expect(stdout).toBe('ended');
});
