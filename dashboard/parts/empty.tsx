import type { ReactNode } from 'react';

type Props = { title: string; command?: string; children?: ReactNode };

/** In place of what is not there yet. `command` is what to run for it, without the program's name. */
export function Empty({ title, command, children }: Props): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {command && <code>translate-eval {command}</code>}
    </div>
  );
}
