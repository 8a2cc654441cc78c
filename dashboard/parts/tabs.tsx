import type { ReactNode } from 'react';
import { Link } from 'wouter';

type Props = { label: string; tabs: { href: string; label: ReactNode; isCurrent: boolean }[] };

/** Links, so that each tab has an address. */
export function Tabs({ label, tabs }: Props): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ href, label, isCurrent }) => (
        <Link key={href} href={href} aria-current={isCurrent ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
