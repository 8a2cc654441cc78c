import { withInvocations } from './invoke.js';
import type { Programs } from './programs.js';
import { openServers, type Sides } from './servers.js';

export type { Sides };

export function openSides(programs: Programs): Sides {
  return programs.isProgram ? withInvocations(openServers(programs)) : openServers(programs);
}
