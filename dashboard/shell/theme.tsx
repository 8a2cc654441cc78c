import { type ReactNode, useLayoutEffect, useState } from 'react';

const THEMES = { system: 'System theme', light: 'Light', dark: 'Dark' };

export function ThemeChoice(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem('theme') ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem('theme', theme);
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={({ target }) => setTheme(target.value)}>
      {Object.entries(THEMES).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
