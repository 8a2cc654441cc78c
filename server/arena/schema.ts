import { z } from 'zod';
import { shownAnswerSchema } from '../../agent/ask/exchange.js';
import { LIMITS } from '../../jobs/arena/questions.js';
import { BATTLE_STATES } from '../../jobs/arena/state.js';
import { excerptSchema } from '../../jobs/function-pairs.js';
import { KINDS, VOTES } from '../../store/battles.js';
import { paging, totalSchema } from '../queries.js';

const sidesOf = <Each extends z.ZodType>(each: Each): z.ZodObject<{ left: Each; right: Each }> =>
  z.object({ left: each, right: each });

const question = z
  .string()
  .trim()
  .min(1, 'The question is empty.')
  .max(LIMITS.characters, `A question may have at most ${LIMITS.characters} characters.`);

const choice = z.enum(VOTES).describe('`both-bad` is rated as a tie');

export const idSchema = z.object({ id: z.string() });
export const drawSchema = z.strictObject({ corpus: z.string().optional() });
export const followUpSchema = z.strictObject({ question });
export const ballotSchema = z.strictObject({ vote: choice });

export const firstQuestionSchema = z
  .strictObject({
    question,
    corpus: z.string().optional().describe('A name, never a path'),
    attempt: z.string().optional().describe('To ask about its translation, in place of `corpus`'),
  })
  .refine(({ corpus, attempt }) => (corpus === undefined) !== (attempt === undefined), 'Give a corpus or an attempt.');

export const battleQuerySchema = z.object({
  kind: z.enum(KINDS),
  ...paging(10, 50),
});

export const arenaSchema = z.object({
  contested: z.array(z.string()).describe('The corpora that two entrants have solved'),
  models: z.int().describe('How many answer questions'),
  limits: z.object({
    characters: z.int().describe('In a question'),
    questions: z.int().describe('In a battle'),
    underWay: z.int().describe('Battles that are being answered at once'),
    seconds: z.int().describe('For an answer'),
  }),
});

const headSchema = z.object({
  id: z.string(),
  createdAt: z.string(),
  corpus: z.string(),
  state: z.enum(BATTLE_STATES).describe('Only one that is `open` takes a vote or a question'),
  vote: z.object({ choice, by: z.string().nullable(), at: z.string() }).nullable(),
  names: sidesOf(z.string()).nullable().describe('Null until the vote'),
});

export const listedBattlesSchema = z.object({
  total: totalSchema,
  battles: z.array(headSchema.extend({ title: z.string().describe('The function, or the first question') })),
});

const translationBattleSchema = headSchema
  .extend({
    kind: z.literal('translations'),
    function: z.string(),
    c: excerptSchema,
    rust: sidesOf(z.string()),
    attempts: sidesOf(z.string()).nullable().describe('Null until the vote'),
  })
  .meta({ id: 'TranslationBattle' });

const SPENT = { turns: true, seconds: true, tokens: true, cost: true } as const;

const answerSchema = shownAnswerSchema
  .omit(SPENT)
  .extend({ spent: shownAnswerSchema.pick(SPENT).nullable().describe('Null until the vote') })
  .meta({ id: 'ArenaAnswer' });

const questionBattleSchema = headSchema
  .extend({
    kind: z.literal('questions'),
    attempt: z.string().nullable().describe('The one whose translation is asked about'),
    rounds: z.array(
      z.object({
        question: z.string(),
        answers: sidesOf(answerSchema).nullable().describe('Null until both are done'),
      }),
    ),
  })
  .meta({ id: 'QuestionBattle' });

export const battleSchema = z.discriminatedUnion('kind', [translationBattleSchema, questionBattleSchema]);

export const fileSchema = z.object({ path: z.string(), text: z.string() });

const tally = z.object({ entrant: z.string(), wins: z.int(), ties: z.int(), losses: z.int() });
const end = z.number().nullable().describe('Of the 95% interval. Null where the votes do not bound it');

const standingsSchema = z
  .object({
    votes: z.int(),
    groups: z
      .array(z.array(tally.extend({ rating: z.number(), low: end, high: end })))
      .describe('Each has a mean of 1000, best first. Ratings of different groups cannot be compared'),
    unrated: z
      .array(tally.extend({ reason: z.enum(['never-lost', 'never-won', 'one-sided']) }))
      .describe('Those for whom no finite rating fits the votes best'),
  })
  .meta({ id: 'ArenaStandings' });

export const ratingsSchema = z.object({ translations: standingsSchema, questions: standingsSchema });

export type Arena = z.infer<typeof arenaSchema>;
export type BattleHead = z.infer<typeof headSchema>;
export type ListedBattles = z.infer<typeof listedBattlesSchema>;
export type ShownTranslations = z.infer<typeof translationBattleSchema>;
export type ShownQuestions = z.infer<typeof questionBattleSchema>;
export type ShownBattle = z.infer<typeof battleSchema>;
export type ArenaAnswer = z.infer<typeof answerSchema>;
export type CitedFile = z.infer<typeof fileSchema>;
export type ArenaRatings = z.infer<typeof ratingsSchema>;
