/** Puts work down in order. What is under way may take `graceMs` to reach a point where nothing is lost. */
export type WindDown = (graceMs: number) => Promise<void>;

const pending = new Set<WindDown>();

export function beforeShutdown(windDown: WindDown): Disposable {
  pending.add(windDown);
  return { [Symbol.dispose]: () => void pending.delete(windDown) };
}

/** For whoever handles the signals of the process, which a library must not. */
export async function shutDown(graceMs: number): Promise<void> {
  await Promise.allSettled([...pending].map((windDown) => windDown(graceMs)));
}
