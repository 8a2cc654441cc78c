import { z } from 'zod';
import type { Turn } from '../events.js';
import { costOf, type Prices } from './prices.js';

const count = z.int().nonnegative().optional().catch(undefined);
const dollars = z.number().nonnegative().optional().catch(undefined);

const usageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count }).optional().catch(undefined),
  prompt_cache_hit_tokens: count,
  cost: dollars,
  is_byok: z.boolean().catch(false),
  cost_details: z.object({ upstream_inference_cost: dollars }).optional().catch(undefined),
});

type Usage = z.infer<typeof usageSchema>;

/** What a reply used, from the endpoint's `usage`. What that does not say is null. */
export function spentOn(reported: object = {}, isEmpty: boolean, prices?: Prices): Pick<Turn, 'tokens' | 'cost'> {
  const usage = usageSchema.parse(reported);
  const tokens = tokensIn(usage, isEmpty);
  return { tokens, cost: costOf(tokens, prices) ?? costIn(usage) };
}

function tokensIn(usage: Usage, isEmpty: boolean): Turn['tokens'] {
  const { prompt_tokens: input, completion_tokens: completion, total_tokens: total = 0 } = usage;
  if (!input || completion === undefined) return null;
  // Reasoning is as a rule inside completion_tokens. Gemini has it only in the total.
  const output = Math.max(completion, total - input);
  if (output === 0 && !isEmpty) return null;
  const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
  return cached === undefined ? { input, output } : { input, output, cached: Math.min(cached, input) };
}

/** With the user's own key for the provider behind it, OpenRouter's `cost` is only its fee. */
function costIn({ cost, is_byok: hasOwnKey, cost_details: details }: Usage): number | null {
  const upstream = hasOwnKey ? details?.upstream_inference_cost : 0;
  return cost === undefined || upstream === undefined ? null : cost + upstream;
}
