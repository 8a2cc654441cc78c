import { type ReactNode, useState } from 'react';
import { count } from '../../system/text.js';
import { useQueryList, useQueryValue } from '../url.js';
import { useChoices } from './entrant.js';
import { SWITCHES, type Switch } from './scope.js';

/** Which attempts count. `children` are further fields. */
export function Controls({ children }: { children?: ReactNode }): ReactNode {
  return (
    <section className="scope" aria-label="Which attempts count">
      <div className="controls">
        <RunPicker />
        <Field name="releasedFrom" label="Corpora released from" example="YYYY-MM" />
        <Field name="releasedTo" label="to" example="YYYY-MM" />
        <Field name="asOf" label="Results as of" example="YYYY-MM-DD" />
        {children}
      </div>
      <div className="controls">
        {Object.keys(SWITCHES).map((name) => (
          <Toggle key={name} name={name as Switch} />
        ))}
      </div>
    </section>
  );
}

type FieldProps = { name: string; label: string; example: string; isList?: boolean };

/** Half a date is no date, so it takes effect on Enter or on leaving. */
export function Field({ name, label, example, isList }: FieldProps): ReactNode {
  const [values, set] = useQueryList(name);
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined) set((isList ? draft.split(',') : [draft]).map((each) => each.trim()).filter(Boolean));
    setDraft(undefined);
  };
  return (
    <label>
      {label}
      <input
        value={draft ?? values.join(', ')}
        placeholder={example}
        size={example.length + 2}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => key === 'Enter' && commit()}
      />
    </label>
  );
}

function Toggle({ name }: { name: Switch }): ReactNode {
  const [value, set] = useQueryValue(name);
  const [label, meaning] = SWITCHES[name];
  return (
    <label title={meaning}>
      <input
        type="checkbox"
        checked={/^(true|1|yes|on)$/.test(value)}
        onChange={({ target }) => set(target.checked ? 'true' : '')}
      />
      {label}
    </label>
  );
}

function RunPicker(): ReactNode {
  const [chosen, set] = useQueryList('run');
  // One that the store lacks is listed too, so that it can be taken back.
  const runs = [...new Set([...useChoices().runs, ...chosen])].reverse();
  const toggle = (run: string): void =>
    set(chosen.includes(run) ? chosen.filter((each) => each !== run) : [...chosen, run]);
  return (
    <>
      <button type="button" className="run-picker" popoverTarget="run-picker">
        {chosen.length > 1 ? count(chosen.length, 'run') : (chosen[0] ?? 'All runs')} <span aria-hidden="true">▾</span>
      </button>
      <div id="run-picker" popover="auto">
        <label>
          <input type="checkbox" checked={chosen.length === 0} onChange={() => set([])} />
          All runs
        </label>
        {runs.map((run) => (
          <label key={run}>
            <input type="checkbox" checked={chosen.includes(run)} onChange={() => toggle(run)} />
            {run}
          </label>
        ))}
      </div>
    </>
  );
}
