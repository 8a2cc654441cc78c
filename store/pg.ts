// Bundled by the build, as kysely.ts is.
export { Pool } from 'pg';
