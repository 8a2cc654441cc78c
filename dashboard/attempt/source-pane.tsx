import './source-pane.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Excerpt } from '../../jobs/function-pairs.js';
import { Code, languageOf, type Range } from '../parts/code.js';

type Props = { title: ReactNode; excerpt: Excerpt | null; href?: string; marked?: Range[] };

/** One side of a function: its C, or a Rust counterpart. Panes inside `.source-panes` stand side by side. */
export function SourcePane({ title, excerpt, href, marked }: Props): ReactNode {
  const place = excerpt && `${excerpt.file}:${excerpt.firstLine}`;
  return (
    <div className="source-pane">
      <div className="heading">
        <h3>{title}</h3>
        <code className="muted">{href ? <Link href={href}>{place}</Link> : place}</code>
      </div>
      {excerpt ? (
        <Code
          text={excerpt.text}
          language={languageOf(excerpt.file) ?? 'c'}
          firstLine={excerpt.firstLine}
          marked={marked}
        />
      ) : (
        <p className="empty muted">No Rust function is known as its counterpart. It may be inlined, or not written.</p>
      )}
    </div>
  );
}
