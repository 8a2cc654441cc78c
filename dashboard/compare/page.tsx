import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function ComparePage(): ReactNode {
  return <Page title="Compare" />;
}
