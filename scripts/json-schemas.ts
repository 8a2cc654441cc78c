import { z } from 'zod';
import { modelsSchema } from '../agent/model/models-file.js';
import { equivalentsSchema } from '../authoring/audit/equivalent.js';
import { manifestSchema } from '../corpora/manifest.js';
import { batchSchema } from '../jobs/batch/batch-file.js';

/** With the marks that system/yaml-values.ts leaves. */
type Marked = { or?: object[]; orItem?: boolean; items?: object; description?: string };

/** What schemas/ holds, by file name: the YAML files as an editor sees them. */
export function jsonSchemas(): Record<string, object> {
  return {
    'corpus.schema.json': jsonSchemaOf(manifestSchema, 'corpus.yaml: one C project with its probes'),
    'batch.schema.json': jsonSchemaOf(batchSchema, 'A batch: every agent and model on every corpus'),
    'models.schema.json': jsonSchemaOf(modelsSchema, 'models.yaml: models by name, and how to reach them'),
    'equivalent.schema.json': jsonSchemaOf(equivalentsSchema, 'equivalent.yaml: harmless planted faults, by id'),
  };
}

function jsonSchemaOf(schema: z.ZodType, title: string): object {
  // Draft 7 is the latest that most editors know in full.
  const { $schema, definitions, ...marked } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return {
    $schema,
    title,
    ...JSON.parse(JSON.stringify(marked), withOtherForms),
    ...(definitions ? { definitions } : {}),
  };
}

function withOtherForms(_key: string, value: Marked | null): unknown {
  if (!(value?.or || value?.orItem)) return value;
  const { or = [], orItem, description, ...usual } = value;
  return { ...(description && { description }), anyOf: [usual, ...(orItem ? [usual.items] : []), ...or] };
}
