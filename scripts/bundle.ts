// The second half of the build: replaces modules that tsc wrote with ones that hold their library, and adds the pages.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { glob } from 'tinyglobby';
import { build as buildPages } from 'vite';
import { packageRoot } from '../system/paths.js';

// tsc leaves what it made of a source that is gone, and that would be packed.
const outputs = await glob('**/*.{js,d.ts}', { cwd: join(packageRoot, 'dist'), ignore: 'dashboard' });
for (const output of outputs) {
  const source = join(packageRoot, output.replace(/\.(js|d\.ts)$/, ''));
  if (!existsSync(`${source}.ts`) && !existsSync(`${source}.js`)) rmSync(join(packageRoot, 'dist', output));
}

for (const library of ['kysely', 'pg']) {
  const file = join(packageRoot, `dist/store/${library}.js`);
  const licence = readFileSync(join(packageRoot, 'node_modules', library, 'LICENSE'), 'utf8');
  await build({
    input: file,
    platform: 'node',
    external: ['pg-native'],
    // pg makes one to tell Node from Cloudflare, and so would load all of fetch.
    transform: { define: { Response: 'undefined' } },
    output: { file, minify: true, keepNames: true, postBanner: `/* ${library}\n\n${licence}*/` },
  });
}

// Any other value, which a shell may have, would bundle React's slow build.
process.env.NODE_ENV = 'production';
await buildPages({
  root: join(packageRoot, 'dashboard'),
  configFile: false,
  logLevel: 'warn',
  build: {
    outDir: join(packageRoot, 'dist/dashboard'),
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    reportCompressedSize: false,
    // A library's "use client" means nothing to a page that is rendered in the browser alone.
    rolldownOptions: { checks: { pluginTimings: false, moduleLevelDirective: false } },
  },
});
