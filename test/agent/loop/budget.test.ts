import { expect, test } from 'vitest';
import { Log } from '../../../agent/log.js';
import { stepLimits } from '../../../agent/loop/budget.js';

const step = { type: 'step' };
const turn = { type: 'turn', tokens: { input: 900, output: 100 }, cost: 1, seconds: 10 };
const log = new Log(async () => {}, [step, turn, step, turn]);
const attempt = { turns: 101, tokens: 101_000, cost: 11, seconds: 1010 };

test('a step may take three even shares of what was left when it began', () => {
  expect(stepLimits({ attempt, step: {} }, log, 12)).toEqual({
    turns: 25,
    tokens: 25_000,
    cost: 2.5,
    seconds: 250,
  });
});

test('the last steps may take all that is left, and a limit that the user gave wins', () => {
  expect(stepLimits({ attempt, step: { cost: 1 } }, log, 2)).toEqual({
    turns: 60,
    tokens: 100_000,
    cost: 1,
    seconds: 1000,
  });
});
