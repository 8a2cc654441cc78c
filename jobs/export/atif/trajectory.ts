// The part of Harbor's Agent Trajectory Interchange Format that we write. Its validator refuses any other field.

/** The one place for what the format has no field for. */
type Extra = { extra?: Record<string, unknown> };

export type Trajectory = Extra & {
  schema_version: 'ATIF-v1.8';
  session_id: string;
  trajectory_id: string;
  agent: { name: string; version: string; model_name?: string };
  /** At least one. */
  steps: Step[];
  final_metrics: {
    total_prompt_tokens?: number;
    total_completion_tokens?: number;
    total_cached_tokens?: number;
    total_cost_usd?: number;
    total_steps: number;
  };
};

/** One message, and not a step of the translation. Only the agent's has calls, reasoning or metrics. */
export type Step = Extra & {
  /** From 1, without gaps. */
  step_id: number;
  timestamp: string;
  source: 'system' | 'user' | 'agent';
  message: string;
  reasoning_content?: string;
  tool_calls?: Call[];
  observation?: { results: Result[] };
  metrics?: { prompt_tokens?: number; completion_tokens?: number; cached_tokens?: number; cost_usd?: number };
  llm_call_count?: number;
};

export type Call = Extra & { tool_call_id: string; function_name: string; arguments: Record<string, unknown> };

/** It may name only a call of its own step. */
export type Result = Extra & { source_call_id?: string; content: string };
