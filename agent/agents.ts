import type { Corpus } from '../corpora/corpus.js';
import type { Endpoint } from './model/endpoint.js';
import type { Agent } from './task.js';
import { EMPTY_CRATE } from './workspace.js';

export type AgentSettings =
  | { agent: 'loop'; endpoint: Endpoint; maxTurns?: number }
  | { agent: 'replay'; recording?: string; maxTurns?: number }
  | { agent: 'none' };

/** Fails now, before any work is done, if the settings cannot work. */
export async function createAgent(settings: AgentSettings, corpus: Corpus): Promise<Agent> {
  if (settings.agent === 'none') return async () => ({ stop: 'finished', candidate: EMPTY_CRATE });

  // LangChain takes 0.4 s to import.
  const { runLoop } = await import('./loop.js');
  const model =
    settings.agent === 'replay'
      ? await (await import('./model/replay.js')).replayModel(corpus, settings.recording)
      : (await import('./model/chat.js')).chatModel(settings.endpoint);
  return (task) => runLoop(task, model, settings.maxTurns);
}
