import type { Api } from '../operation.js';
import type { Services } from '../options.js';

export function addAttemptRoutes(_api: Api, _services: Services): void {}
