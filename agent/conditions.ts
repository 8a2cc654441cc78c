import type { Limits } from './limits.js';
import { behaviourOf, type Endpoint } from './model/endpoint.js';
import type { AgentSettings } from './settings.js';

/** Each is undefined for an agent that has no such setting. */
export type Conditions = {
  behaviour: Partial<Endpoint> | undefined;
  limits: Limits | undefined;
  command: string | undefined;
  optimise: true | undefined;
  questions: number | undefined;
};

/** Those of an agent's settings that can change its result. Attempts compare only where these are the same. */
export function conditionsOf(settings: AgentSettings): Conditions {
  return {
    behaviour: 'endpoint' in settings ? behaviourOf(settings.endpoint) : undefined,
    limits: 'limits' in settings ? settings.limits : undefined,
    command: 'command' in settings ? settings.command : undefined,
    optimise: ('optimise' in settings && settings.optimise) || undefined,
    questions: 'questions' in settings ? settings.questions : undefined,
  };
}
