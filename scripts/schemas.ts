import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../system/paths.js';
import { jsonSchemas } from './json-schemas.js';

for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(join(packageRoot, 'schemas', name), `${JSON.stringify(schema, null, 2)}\n`);
}
