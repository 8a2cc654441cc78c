// The second half of the build: replaces modules that tsc wrote with ones that hold their library, and adds the pages.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { build as buildPages } from 'vite';
import { packageRoot } from '../system/paths.js';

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
