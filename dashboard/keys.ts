import { useEffect, useEffectEvent } from 'react';

/** Acts on single keys anywhere in the page, unless the reader is typing or a dialog is open. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const isTyping = event.target instanceof Element && event.target.closest('input, select, textarea');
    const action = actions[event.key];
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isTyping || isModified || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    action(event);
  });
  // Added once: a listener that is replaced while an earlier one acts would miss that key.
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
