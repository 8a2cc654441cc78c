import { withBlame } from './blame.js';
import { withInvocations } from './invoke.js';
import type { Programs } from './programs.js';
import { openServers, type Sides } from './servers.js';

export type { Sides };

export function openSides(programs: Programs): Sides {
  const servers = openServers(programs);
  return withBlame(programs.isProgram ? withInvocations(servers) : servers);
}
