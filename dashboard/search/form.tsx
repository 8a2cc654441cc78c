import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import type { Filters } from '../../server/search/schema.js';
import { Choose } from '../parts/choose.js';
import { KIND_LABELS } from './kinds.js';

export type Wanted = Record<'q' | 'run' | 'attempt' | 'model' | 'corpus' | 'kind', string>;

type Props = { wanted: Wanted; options?: Filters; onSearch: (wanted: Wanted) => void };

export function SearchForm({ wanted, options, onSearch }: Props): ReactNode {
  const [text, setText] = useState(wanted.q);
  useEffect(() => setText(wanted.q), [wanted.q]);
  const search = (changes?: Partial<Wanted>): void => onSearch({ ...wanted, q: text, ...changes });
  const searchAtEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    search();
  };
  return (
    <search className="card">
      <div className="search-line">
        <textarea
          aria-label="Text to find"
          placeholder="Text to find"
          // biome-ignore lint/a11y/noAutofocus: it is what the page is for
          autoFocus={wanted.q === ''}
          spellCheck={false}
          rows={Math.min(8, text.split('\n').length)}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={searchAtEnter}
        />
        <button type="button" onClick={() => search()}>
          Search
        </button>
      </div>
      <div className="controls">
        <Choose
          name="kind"
          value={wanted.kind}
          options={Object.keys(KIND_LABELS)}
          labels={KIND_LABELS}
          onChange={(kind) => search({ kind })}
        />
        {(['run', 'model', 'corpus'] as const).map((name) => (
          <Choose
            key={name}
            name={name}
            value={wanted[name]}
            options={options?.[name] ?? []}
            onChange={(value) => search({ [name]: value })}
          />
        ))}
        {wanted.attempt && (
          <button type="button" aria-pressed="true" onClick={() => search({ attempt: '' })}>
            Only in {wanted.attempt} ✕
          </button>
        )}
      </div>
    </search>
  );
}
