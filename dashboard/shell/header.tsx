import './header.css';
import { type ReactNode, useEffect } from 'react';
import { Link, useLocation } from 'wouter';
import type { Caller } from '../../server/access/caller.js';
import { useApi } from '../api.js';
import { ThemeChoice } from './theme.js';

const SECTIONS = [
  { label: 'Runs', href: '/', paths: /^\/(runs|attempts|$)/ },
  { label: 'Leaderboard', href: '/leaderboard', paths: /^\/leaderboard/ },
  { label: 'Compare', href: '/compare', paths: /^\/compare/ },
  { label: 'Search', href: '/search', paths: /^\/search/ },
  { label: 'Corpora', href: '/corpora', paths: /^\/corpora/ },
  { label: 'Arena', href: '/arena', paths: /^\/arena/ },
];

export function Header(): ReactNode {
  const [path] = useLocation();
  const holder = useApi<Caller>('/api/me', { staleTime: Infinity }).data?.name;
  useEffect(() => void (path && scrollTo(0, 0)), [path]);
  return (
    <header className="site">
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <span className="brand">translate-eval</span>
      <nav aria-label="Sections">
        {SECTIONS.map(({ label, href, paths }) => (
          <Link key={href} href={href} aria-current={paths.test(path) ? 'page' : undefined}>
            {label}
          </Link>
        ))}
      </nav>
      <ThemeChoice />
      {holder && (
        <form method="post" action="/sign-out">
          <button type="submit">Sign out {holder}</button>
        </form>
      )}
    </header>
  );
}
