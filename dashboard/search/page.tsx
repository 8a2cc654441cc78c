import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function SearchPage(): ReactNode {
  return <Page title="Search" />;
}
