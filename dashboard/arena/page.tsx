import './arena.css';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { Empty } from '../parts/empty.js';
import { Page } from '../parts/page.js';
import { Tabs } from '../parts/tabs.js';
import { AskForm } from './ask-form.js';
import { BattleView } from './battle.js';
import { Draw } from './draw.js';
import { RatingsView } from './ratings.js';
import { Recent } from './recent.js';

const TABS = { translations: 'Translations', questions: 'Questions', ratings: 'Ratings' };

export default function ArenaPage(): ReactNode {
  const { tab = 'translations', id } = useParams();
  const tabs = Object.entries(TABS).map(([name, label]) => ({
    href: `/arena/${name}`,
    label,
    isCurrent: name === tab,
  }));
  return (
    <Page title="Arena" subtitle="Two anonymous contenders and your vote. You learn who they were afterwards.">
      <Tabs label="Arena" tabs={tabs} />
      <Content key={`${tab}/${id}`} tab={tab} id={id} />
    </Page>
  );
}

function Content({ tab, id }: { tab: string; id?: string }): ReactNode {
  if (tab === 'ratings') return <RatingsView />;
  if (tab !== 'translations' && tab !== 'questions') {
    return (
      <Empty title="The arena has no such page.">
        Start from <Link href="/arena">the translations</Link>.
      </Empty>
    );
  }
  const start = tab === 'translations' ? <Draw /> : <AskForm />;
  return (
    <>
      {id ? <BattleView id={id} /> : start}
      <Recent kind={tab} />
    </>
  );
}
