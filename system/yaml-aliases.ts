import { isAlias, isCollection, isNode, isPair, isScalar } from 'yaml';
import { MIB } from './saved-file.js';
import { DEEPEST_DATA, type Refuse } from './saved-text.js';

export const LARGEST_YAML = MIB;
const MOST_ALIASES = 1000;

/** Of a node with its aliases written out. */
type Extent = { size: number; depth: number };

/** With its aliases written out, a file must still keep to the limits. Each node is measured once. */
export function requireModestAliases(root: unknown, refuse: Refuse): void {
  const anchors = new Map<string, Extent & { isOpen: boolean }>();
  let aliases = 0;

  const measure = (node: unknown): Extent => {
    if (!isNode(node)) return { size: 0, depth: 0 };
    const at = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) refuse(at, 'the file has more than the limit of 1,000 aliases.');
      const target = anchors.get(node.source) ?? refuse(at, `no &${node.source} comes before this *${node.source}.`);
      return target.isOpen ? refuse(at, `*${node.source} is inside what it stands for.`) : target;
    }
    const extent = { size: isScalar(node) ? String(node.source).length : 1, depth: 0, isOpen: true };
    if (node.anchor) anchors.set(node.anchor, extent);
    const items: unknown[] = isCollection(node) ? node.items : [];
    for (const { size, depth } of items
      .flatMap((item) => (isPair(item) ? [item.key, item.value] : item))
      .map(measure)) {
      extent.size += size;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    if (extent.size > LARGEST_YAML || extent.depth > DEEPEST_DATA) {
      const limit = extent.size > LARGEST_YAML ? `${LARGEST_YAML / MIB} MiB` : `${DEEPEST_DATA} levels`;
      refuse(at, `with any aliases written out, this is beyond the limit of ${limit}.`);
    }
    extent.isOpen = false;
    return extent;
  };
  measure(root);
}
