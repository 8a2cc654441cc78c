import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function AttemptPage(): ReactNode {
  return <Page title="Attempt" />;
}
