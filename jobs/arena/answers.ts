import { setTimeout as sleep } from 'node:timers/promises';
import { answerQuestion } from '../../agent/ask/answer.js';
import type { Answer } from '../../agent/ask/exchange.js';
import type { Subject } from '../../agent/ask/subject.js';
import { chatModel } from '../../agent/model/chat.js';
import type { Endpoint } from '../../agent/model/endpoint.js';
import { changeBattle, type QuestionBattle, readBattle, type Sides } from '../../store/battles.js';
import { patiently } from '../../store/patience.js';
import type { Store } from '../../store/schema.js';
import { presence } from '../../store/workers.js';
import { messageOf } from '../../system/errors.js';
import { blankingNames, censored } from './anonymous.js';
import { LIMITS, readSubject } from './questions.js';

export type Panel = { store: Store; models: Endpoint[]; closing: AbortSignal; onNotice: (notice: string) => void };

const BEAT_MS = 5000;

/** Has both models answer a battle's last question. The answers are stored together, or not at all. */
export async function collectAnswers(panel: Panel, asked: QuestionBattle): Promise<void> {
  const { store, closing, onNotice } = panel;
  const answering = askBoth(panel, asked).catch((error) => {
    // The reason would give the model away, so only whoever runs the server is told.
    if (!closing.aborted) onNotice(`Battle ${asked.id} does not count. ${messageOf(error)}`);
    return null;
  });
  while ((await Promise.race([answering, sleep(BEAT_MS, 'beat', { ref: false })])) === 'beat') {
    // A missed beat loses nothing.
    await whileWaiting(store, asked, { asker: presence() }).catch(() => {});
  }
  if (closing.aborted) return;
  const answers = await answering;
  const rounds = asked.rounds.map((round) => (round.answers ? round : { ...round, answers }));
  await patiently(() => whileWaiting(store, asked, { rounds, asker: null }));
}

/** Changes the battle if it still waits for this question's answers, so that it is safe to repeat. */
async function whileWaiting(store: Store, asked: QuestionBattle, changes: Partial<QuestionBattle>): Promise<void> {
  const latest = (await readBattle(store, asked.id)) as QuestionBattle;
  if (latest.asker && latest.rounds.length === asked.rounds.length) await changeBattle(store, latest, changes);
}

async function askBoth(panel: Panel, battle: QuestionBattle): Promise<Sides<Answer>> {
  const subject = await readSubject(panel.store, battle);
  const ended = new AbortController();
  const timer = setTimeout(
    () => ended.abort(new Error(`No answer came in ${LIMITS.seconds} s.`)),
    LIMITS.seconds * 1000,
  );
  const signal = AbortSignal.any([panel.closing, ended.signal]);
  const ask = (side: keyof Sides<unknown>): Promise<Answer> =>
    askOne(panel.models, battle, side, subject, signal).catch((error) => {
      throw new Error(`${battle.sides[side]}: ${messageOf(signal.reason ?? error)}`);
    });
  try {
    const [left, right] = await Promise.all([ask('left'), ask('right')]);
    return { left, right };
  } finally {
    clearTimeout(timer);
    // Once one has failed, the other's answer would be paid for and never shown.
    ended.abort();
  }
}

async function askOne(
  models: Endpoint[],
  { sides, rounds }: QuestionBattle,
  side: keyof Sides<unknown>,
  subject: Subject,
  signal: AbortSignal,
): Promise<Answer> {
  // Were only its own name blanked, one that is left would say who it is not.
  const names = models.map(({ model }) => model);
  const blank = blankingNames(names, Object.entries(subject.files).flat().join('\n'));
  const model = censored(chatModel(models.find(({ name }) => name === sides[side]) as Endpoint), blank);
  const earlier = rounds.flatMap(({ question, answers }) => (answers ? { question, answer: answers[side] } : []));
  const answer = await answerQuestion({ model, subject, earlier, question: rounds.at(-1)?.question ?? '', signal });
  if (!answer.text) throw new Error(`It ended without an answer (${answer.stop}).`);
  return { ...answer, searched: answer.searched.map(blank) };
}
