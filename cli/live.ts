import { createLogUpdate } from 'log-update';
import { clock } from '../system/figures.js';
import { harmless } from './output.js';

const REDRAW_MS = 100;
const PLAIN_LINE_MS = 10_000;

/** Progress on standard error. A terminal gets one line that changes, and anything else a plain line now and then. */
export type Live = Disposable & {
  activity: (text: string) => void;
  /** A line that stays. */
  line: (text: string, stream?: NodeJS.WriteStream) => void;
};

export function startLive(): Live {
  const { stderr } = process;
  const inPlace =
    stderr.isTTY && process.env.TERM !== 'dumb' ? createLogUpdate(stderr, { showCursor: true }) : undefined;
  const started = Date.now();
  let [activity, lastPrinted] = ['', ''];

  const show = (): void => {
    const line = harmless(`[${clock((Date.now() - started) / 1000)}] ${activity}`);
    if (inPlace && activity) inPlace(line.slice(0, (stderr.columns || 80) - 1));
    else if (activity !== lastPrinted) stderr.write(`${line}\n`);
    lastPrinted = activity;
  };
  const timer = setInterval(show, inPlace ? REDRAW_MS : PLAIN_LINE_MS).unref();

  return {
    activity(text) {
      const isFirst = activity === '';
      activity = text;
      if (isFirst) show();
    },
    line(text, stream = stderr) {
      inPlace?.clear();
      stream.write(`${harmless(text)}\n`);
    },
    [Symbol.dispose]() {
      clearInterval(timer);
      inPlace?.clear();
    },
  };
}
