import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ShownTranslations } from '../../server/arena/schema.js';
import { functionHref } from '../attempt/addresses.js';
import { Code } from '../parts/code.js';
import { Card } from '../parts/page.js';
import { url, useQueryValue, withQuery } from '../url.js';
import { Ballot } from './ballot.js';
import { CorpusFilter } from './draw.js';
import { Pair } from './pair.js';

export function Translations({ battle }: { battle: ShownTranslations }): ReactNode {
  const { c, rust, attempts } = battle;
  const [corpus] = useQueryValue('corpus');
  const place = (
    <>
      In {c.file} of <Link href={url`/corpora/${battle.corpus}`}>{battle.corpus}</Link>. Both translations passed every
      test. Which would you rather maintain?
    </>
  );
  const linkTo = (attempt: string): ReactNode => (
    <Link href={functionHref(attempt, { module: c.file, name: battle.function })}>{attempt}</Link>
  );
  return (
    <>
      <Card title={battle.function} subtitle={place} actions={<CorpusFilter />}>
        <Code text={c.text} language="c" firstLine={c.firstLine} />
      </Card>
      <Pair battle={battle} aside={(side) => attempts && linkTo(attempts[side])}>
        {(side) => <Code text={rust[side]} language="rust" />}
      </Pair>
      <Ballot battle={battle} next={withQuery('/arena/translations', { corpus })} />
    </>
  );
}
