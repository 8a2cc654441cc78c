import type { Store } from '../../store/schema.js';
import { loadPacked, type Packed, unpacked } from '../assignment.js';
import { requireServed } from './served.js';

/** What a name means over HTTP, whole. That may fetch a catalog corpus's C. */
export async function loadServed(store: Store, name: string): Promise<Packed> {
  const { reference } = await requireServed(store, name);
  return reference ? await unpacked(store, reference) : await loadPacked(name);
}
