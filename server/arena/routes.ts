import type { Api } from '../operation.js';
import type { Services } from '../options.js';

export function addArenaRoutes(_api: Api, _services: Services): void {}
