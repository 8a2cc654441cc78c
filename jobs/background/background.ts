import { checking } from '../curation/line.js';
import { entering, grading } from '../submissions/lines.js';
import { type Background, workThrough } from './line.js';

/** All that a server does unasked: it checks curators' corpora, and takes submissions to their grades. */
export function startBackgroundWork(background: Background): void {
  void workThrough(checking, background);
  void workThrough(entering, background);
  void workThrough(grading, background);
}
