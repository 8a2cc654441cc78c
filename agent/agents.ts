import type { Corpus } from '../corpora/corpus.js';
import type { AgentSettings } from './settings.js';
import type { Agent } from './task.js';

/** Fails now, before any work is done, if the settings cannot work here. Imports wait, since LangChain's take 0.4 s. */
export async function createAgent(settings: AgentSettings, corpus: Corpus, recording = ''): Promise<Agent> {
  switch (settings.agent) {
    case 'none':
      return async () => 'finished';
    case 'replay': {
      const { runLoop } = await import('./loop/loop.js');
      const model = (await import('./model/replay.js')).replayModel(recording);
      return (task) => runLoop(task, { model, limits: settings.limits });
    }
    case 'c2rust':
      return (await import('./c2rust/agent.js')).c2rustAgent();
    case 'command':
      return (await import('./command/command.js')).commandAgent(settings, corpus);
    case 'mcp':
      return (await import('./mcp/stop.js')).absentClient(settings.limits.attempt);
    case 'submission':
      return (await import('./submission.js')).practiseOnce;
    case 'predict-output': {
      const { askQuestions } = await import('./output-prediction/ask.js');
      const model = (await import('./model/chat.js')).chatModel(settings.endpoint);
      return (task) => askQuestions(task, model, settings.questions, settings.limits.attempt);
    }
    case 'loop':
    case 'one-shot': {
      const { runLoop } = await import('./loop/loop.js');
      const model = (await import('./model/chat.js')).chatModel(settings.endpoint);
      const { agent, limits, optimise } = settings;
      return (task) => runLoop(task, { model, limits, isOneShot: agent === 'one-shot', optimise });
    }
  }
}
