import type { Subject } from '../../agent/ask/subject.js';
import type { Endpoint } from '../../agent/model/endpoint.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { shuffled } from '../../scores/random.js';
import { addBattle, changeBattle, type QuestionBattle, readBattle } from '../../store/battles.js';
import { getBlob, putBlobs } from '../../store/blobs.js';
import type { Store } from '../../store/schema.js';
import { presence } from '../../store/workers.js';
import { ConflictError } from '../../system/errors.js';
import { sha256 } from '../../system/hash.js';
import { subjectOf } from '../ask.js';
import { requireServed } from '../curation/served.js';
import { unpackCorpus } from '../stored-corpus.js';
import { changedMeanwhile, requireOpen } from './state.js';

/** Each question is paid for twice. `underWay` is for one server, and `seconds` for one question. */
export const LIMITS = { characters: 2000, questions: 8, underWay: 4, seconds: 600 };

export type Topic = { corpus: string } | { attempt: string };

/** Stores a battle of two of the models, which this process is then to get the answers of. */
export async function startQuestions(
  store: Store,
  models: Endpoint[],
  topic: Topic,
  question: string,
): Promise<QuestionBattle> {
  const [left, right] = shuffled(models, Math.random);
  if (!left || !right) {
    throw new ConflictError('This server has no models to ask: translate-eval serve --arena-model A --arena-model B');
  }
  const subject = await subjectNamed(store, topic);
  const packed = JSON.stringify(subject);
  await putBlobs(store, [packed]);
  return await addBattle<QuestionBattle>(store, {
    kind: 'questions',
    corpus: subject.corpus,
    attempt: 'attempt' in topic ? topic.attempt : null,
    subject: sha256(packed),
    sides: { left: left.name, right: right.name },
    rounds: [{ question, answers: null }],
    asker: presence(),
  });
}

/** Adds a question for the same two models, which this process is then to get the answers of. */
export async function followUp(
  store: Store,
  models: Endpoint[],
  id: string,
  question: string,
): Promise<QuestionBattle> {
  const battle = await readBattle(store, id);
  if (battle.kind !== 'questions') throw new ConflictError('A battle of translations takes no questions.');
  requireOpen(battle);
  if (battle.rounds.length >= LIMITS.questions) {
    throw new ConflictError(`A battle takes at most ${LIMITS.questions} questions. Vote, and start another.`);
  }
  if (!Object.values(battle.sides).every((side) => models.some(({ name }) => name === side))) {
    throw new ConflictError("This server no longer has both of this battle's models. You can still vote.");
  }
  const rounds = [...battle.rounds, { question, answers: null }];
  return (await changeBattle(store, battle, { rounds, asker: presence() })) ?? changedMeanwhile();
}

export async function readSubject(store: Store, { subject }: QuestionBattle): Promise<Subject> {
  return JSON.parse((await getBlob(store, subject)).toString());
}

async function subjectNamed(store: Store, topic: Topic): Promise<Subject> {
  if ('attempt' in topic) return await subjectOf(store, topic);
  const { name, reference } = await requireServed(store, topic.corpus);
  return await subjectOf(store, {
    corpus: await (reference ? unpackCorpus(store, reference.stored) : loadCorpus(name)),
  });
}
