// The second half of the build: replaces a module that tsc wrote with one that holds its library.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { packageRoot } from '../system/paths.js';

const file = join(packageRoot, 'dist/store/kysely.js');
const licence = readFileSync(join(packageRoot, 'node_modules/kysely/LICENSE'), 'utf8');

await build({
  input: file,
  platform: 'node',
  output: { file, minify: true, keepNames: true, postBanner: `/* Kysely\n\n${licence}*/` },
});
