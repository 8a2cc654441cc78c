import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function CorporaPage(): ReactNode {
  return <Page title="Corpora" />;
}
