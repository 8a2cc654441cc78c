import { type Curated, nextToCheck, noteCheck, refusal } from '../../store/corpora.js';
import { inChild } from '../background/in-child.js';
import type { Line } from '../background/line.js';

const MOST_CHECKS = 3;

const GIVEN_UP = "The server could not check it, which says nothing against it. The server's log says why.";

/** The uploads that wait for their check. One that is given up is refused, which frees its name for another try. */
export const checking: Line<Curated> = {
  atOnce: 1,
  nameOf: ({ name }) => `checking ${name}`,
  next: ({ store }) => nextToCheck(store),
  work: ({ closing }, upload) => inChild('checkUpload', upload, closing),
  onFailure({ store }, upload) {
    const checks = upload.checks + 1;
    return noteCheck(store, upload, checks < MOST_CHECKS ? { checks } : refusal(upload, GIVEN_UP));
  },
};
