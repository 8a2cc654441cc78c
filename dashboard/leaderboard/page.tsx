import type { ReactNode } from 'react';
import { Page } from '../parts/page.js';

export default function LeaderboardPage(): ReactNode {
  return <Page title="Leaderboard" />;
}
