import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { BattleHead } from '../../server/arena/schema.js';
import type { Vote } from '../../store/battles.js';
import { useKeys } from '../keys.js';
import { Problem } from '../parts/loaded.js';
import { battlePath, useBattlePost } from './actions.js';

const CHOICES: [Vote, string][] = [
  ['left', 'Left is better'],
  ['right', 'Right is better'],
  ['tie', 'Tie'],
  ['both-bad', 'Both are bad'],
];

/** `next` is the address that starts another battle. */
export function Ballot({ battle, next }: { battle: BattleHead; next: string }): ReactNode {
  const [, navigate] = useLocation();
  const { mutate, isPending, error } = useBattlePost(`${battlePath(battle.id)}/vote`);
  const canVote = battle.state === 'open' && !isPending;
  return (
    <div className="arena-ballot">
      {error && <Problem>{error.message}</Problem>}
      <div className="controls">
        <span role="status">
          {resultOf(battle)} {battle.vote && <Link href="/arena/ratings">See the ratings</Link>}
        </span>
        {!battle.vote &&
          CHOICES.map(([vote, label], index) => (
            <KeyButton key={vote} shortcut={`${index + 1}`} act={canVote ? () => mutate({ vote }) : undefined}>
              {label}
            </KeyButton>
          ))}
        <KeyButton shortcut="n" act={() => navigate(next)}>
          New battle
        </KeyButton>
      </div>
    </div>
  );
}

/** Undefined until the vote. */
export function resultOf({ names, vote }: BattleHead): string | undefined {
  if (!names || !vote) return undefined;
  if (vote.choice === 'left') return `${names.left} beat ${names.right}.`;
  if (vote.choice === 'right') return `${names.right} beat ${names.left}.`;
  return `${names.left} and ${names.right} ${vote.choice === 'tie' ? 'tied' : 'were both bad'}.`;
}

function KeyButton({
  shortcut,
  act,
  children,
}: {
  shortcut: string;
  act?: () => void;
  children: ReactNode;
}): ReactNode {
  // A key that is held down must not vote on battle after battle.
  useKeys({ [shortcut]: ({ repeat }) => repeat || act?.() });
  return (
    <button type="button" aria-keyshortcuts={shortcut} disabled={!act} onClick={act}>
      <kbd aria-hidden>{shortcut}</kbd>
      {children}
    </button>
  );
}
