import { type ReactNode, useEffect } from 'react';

type Props = { title: string; subtitle?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Page({ title, subtitle, actions, children }: Props): ReactNode {
  useEffect(() => {
    document.title = `${title} · translate-eval`;
  }, [title]);
  return (
    <>
      <div className="heading">
        <div>
          <h1>{title}</h1>
          {subtitle && <div className="muted">{subtitle}</div>}
        </div>
        {actions && <div className="controls">{actions}</div>}
      </div>
      {children}
    </>
  );
}

export function Card({ title, subtitle, actions, children }: Props): ReactNode {
  return (
    <section className="card">
      <div className="heading">
        <div>
          <h2>{title}</h2>
          {subtitle && <div className="muted">{subtitle}</div>}
        </div>
        {actions && <div className="controls">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
