import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import type { Attempt, Crate, Functions } from '../../../server/attempts/schema.js';
import { groupBy } from '../../../system/collections.js';
import { count } from '../../../system/text.js';
import { request, useApi } from '../../api.js';
import { useKeys } from '../../keys.js';
import { Empty } from '../../parts/empty.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { useQueryValue, withQuery } from '../../url.js';
import { attemptApi, fileHref, functionHref, functionKey, gradedAt } from '../addresses.js';
import { STATES, StateSign, stateOf } from '../function-state.js';
import { SourcePane } from '../source-pane.js';
import { nextCommand } from '../wording.js';
import { FileView } from './file.js';

/** Each C function beside its Rust, by `?function=`, and each whole file of the crate, by `?file=`. */
export function CodeTab({ attempt }: { attempt: Attempt }): ReactNode {
  const { id, grade } = attempt;
  const [[wantedFunction], [wantedFile], [at]] = [
    useQueryValue('function'),
    useQueryValue('file'),
    useQueryValue('at'),
  ];
  const [, navigate] = useLocation();
  const crate = useApi<Crate>(withQuery(`${attemptApi(id)}/crate`, { at }));
  const functions = grade?.functions ?? [];
  const paths = Object.keys(crate.data?.files ?? {}).sort();
  const keys = [...new Set(functions.map(functionKey))];
  const key = wantedFile ? undefined : wantedFunction || keys[0];
  const file = key ? undefined : wantedFile || paths[0];

  const move = (by: number): void => {
    const next = keys[keys.indexOf(key ?? '') + by];
    const named = functions.find((each) => functionKey(each) === next);
    if (named) navigate(functionHref(id, named), { replace: true });
  };
  useKeys({ j: () => move(1), k: () => move(-1) });

  if (!key && !file) {
    return (
      <Loaded query={crate}>{() => <Empty title="It has written no Rust." command={nextCommand(attempt)} />}</Loaded>
    );
  }
  return (
    <div className="beside-list">
      <nav aria-label="Functions and files">
        {[...groupBy(functions, ({ module }) => module)].map(([module, some]) => (
          <div key={module}>
            <h3>{module}</h3>
            {some.map((each) => (
              <Choice
                key={`${each.name}:${each.c.firstLine}`}
                href={functionHref(id, each)}
                isCurrent={functionKey(each) === key}
              >
                <StateSign state={stateOf(each.progress)} /> {each.name}
              </Choice>
            ))}
          </div>
        ))}
        <div>
          {paths.length > 0 && <h3>Files of the crate</h3>}
          {paths.map((path) => (
            <Choice
              key={path}
              href={fileHref(id, { file: path, at: at ? Number(at) : undefined })}
              isCurrent={path === file}
            >
              {path}
            </Choice>
          ))}
        </div>
      </nav>
      <div>
        {key && <FunctionView attempt={attempt} wanted={key} />}
        {file && (
          <Loaded query={crate}>{({ sequence }) => <FileView id={id} path={file} snapshot={sequence} />}</Loaded>
        )}
      </div>
    </div>
  );
}

export function Choice({
  href,
  isCurrent,
  children,
}: {
  href: string;
  isCurrent: boolean;
  children: ReactNode;
}): ReactNode {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (isCurrent) link.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <Link ref={link} href={href} aria-current={isCurrent || undefined}>
      {children}
    </Link>
  );
}

export function useFunctions(attempt: Attempt): UseQueryResult<Functions> {
  const path = `${attemptApi(attempt.id)}/functions`;
  // They change only with a new grade, and are too many to ask for at each turn.
  return useQuery({
    queryKey: [path, attempt.gradeSequence],
    queryFn: ({ signal }) => request<Functions>(path, { signal }),
    staleTime: 'static',
    placeholderData: (earlier) => earlier,
  });
}

function FunctionView({ attempt, wanted }: { attempt: Attempt; wanted: string }): ReactNode {
  const query = useFunctions(attempt);
  return (
    <Loaded query={query}>
      {({ functions }) => {
        const pairs = functions.filter((each) => functionKey(each) === wanted);
        if (pairs.length === 0)
          return <Empty title={`No function ${wanted} was graded.`}>Choose one from the list.</Empty>;
        return pairs.map(({ name, lines, progress, counterpart, c, rust }) => (
          <Card
            key={c.firstLine}
            title={name}
            subtitle={`${count(lines, 'executable line')}: ${STATES[stateOf(progress)].meaning}`}
            actions={
              <span className="muted">
                <kbd>j</kbd> <kbd>k</kbd> next and previous
              </span>
            }
          >
            <div className="source-panes">
              <SourcePane title="C" excerpt={c} />
              <SourcePane
                title={counterpart ? `Rust: ${counterpart}` : 'Rust'}
                excerpt={rust}
                href={
                  rust
                    ? fileHref(attempt.id, { file: rust.file, line: rust.firstLine, at: gradedAt(attempt) })
                    : undefined
                }
              />
            </div>
          </Card>
        ));
      }}
    </Loaded>
  );
}
