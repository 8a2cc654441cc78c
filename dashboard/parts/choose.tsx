import type { ReactNode } from 'react';

type Props = {
  name: string;
  /** Empty for any. One that the address gives is shown even if it is not among the options. */
  value: string;
  options: string[];
  labels?: Record<string, string>;
  onChange: (value: string) => void;
};

/** A filter by one of several values. */
export function Choose({ name, value, options, labels, onChange }: Props): ReactNode {
  return (
    <select aria-label={name} value={value} style={{ maxWidth: 200 }} onChange={({ target }) => onChange(target.value)}>
      <option value="">Any {name}</option>
      {[...new Set([...options, value])].filter(Boolean).map((option) => (
        <option key={option} value={option}>
          {labels?.[option] ?? option}
        </option>
      ))}
    </select>
  );
}
