import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '../../store/schema.js';
import { messageOf } from '../../system/errors.js';

export type Background = { store: Store; closing: AbortSignal; onNotice: (notice: string) => void };

/** One kind of work that waits in the store, where a restart finds it again. */
export type Line<Item> = {
  atOnce: number;
  nameOf: (item: Item) => string;
  next: (background: Background, busy: Item[]) => Promise<Item | undefined>;
  work: (background: Background, item: Item) => Promise<unknown>;
  /** Notes it in the store, so that `next` does not offer that item for ever. */
  onFailure: (background: Background, item: Item, error: unknown) => Promise<void>;
};

const POLL_MS = 500;

/** Works through a line until the server closes. What is cut short by that has not failed. */
export async function workThrough<Item>(line: Line<Item>, background: Background): Promise<void> {
  const { closing, onNotice } = background;
  const busy = new Set<Item>();
  let lastTold = '';
  const tell = (error: unknown): undefined => {
    if (!closing.aborted && messageOf(error) !== lastTold)
      onNotice(`work in the background waits: ${messageOf(error)}`);
    lastTold = messageOf(error);
  };
  const seeTo = async (item: Item): Promise<void> => {
    try {
      await line.work(background, item);
    } catch (error) {
      if (closing.aborted) return;
      onNotice(`${line.nameOf(item)} failed: ${messageOf(error)}`);
      await line.onFailure(background, item, error).catch(tell);
    }
  };

  while (!closing.aborted) {
    const item = busy.size < line.atOnce ? await line.next(background, [...busy]).catch(tell) : undefined;
    if (item !== undefined) {
      busy.add(item);
      void seeTo(item).finally(() => busy.delete(item));
    }
    await sleep(POLL_MS, undefined, { ref: false });
  }
}
