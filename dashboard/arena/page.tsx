import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function ArenaPage(): ReactNode {
  return <Page title="Arena" />;
}
