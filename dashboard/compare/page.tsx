import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';
import { Tabs } from '../parts/tabs.js';
import { useQueryValue } from '../url.js';
import { CompareAttempts } from './attempts.js';
import { CompareModels } from './models.js';

export default function ComparePage(): ReactNode {
  const isByModel = useQueryValue('by')[0] === 'model';
  const tabs = [
    { href: '/compare', label: 'Two attempts', isCurrent: !isByModel },
    { href: '/compare?by=model', label: 'Two models', isCurrent: isByModel },
  ];
  return (
    <Page title="Compare" actions={<Tabs label="What to compare" tabs={tabs} />}>
      {isByModel ? <CompareModels /> : <CompareAttempts />}
    </Page>
  );
}
