import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function RunsPage(): ReactNode {
  return <Page title="Runs" />;
}
