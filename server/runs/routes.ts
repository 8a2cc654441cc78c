import type { Api } from '../operation.js';
import type { Services } from '../options.js';

export function addRunRoutes(_api: Api, _services: Services): void {}
