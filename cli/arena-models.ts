import { type Endpoint, endpointFor } from '../agent/model/endpoint.js';
import { keyFor } from '../agent/model/key.js';
import { allInOrder } from '../system/collections.js';
import { InputError } from '../system/errors.js';

export type ArenaFlags = { arenaModel?: string[]; baseUrl?: string; models?: string };

export async function arenaModelsFrom({ arenaModel, baseUrl, models }: ArenaFlags): Promise<Endpoint[]> {
  const names = [...new Set(arenaModel)];
  if (names.length === 0 && (baseUrl ?? models) !== undefined) {
    throw new InputError("--base-url and --models say where the arena's models are. Name those with --arena-model.");
  }
  if (names.some((name) => !name.trim())) throw new InputError('--arena-model needs the name of a model.');
  if (names.length === 1) throw new InputError('A battle needs two different models. Add another --arena-model NAME.');
  const endpoints = await allInOrder(names.map((name) => endpointFor(name, { baseUrl, modelsFile: models })));
  // A key that is missing is told of now, and not by a battle that fails.
  for (const endpoint of endpoints) keyFor(endpoint);
  return endpoints;
}
