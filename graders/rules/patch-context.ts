import type { Constants } from '../mine/fold.js';
import type { CProbe } from './c-probe.js';
import type { Flow } from './flow.js';
import type { Original } from './original.js';

/** What is known of a probe while its code is searched for patches. */
export type Context = { original: Original; c: CProbe; flow: Flow; constants: Constants };
