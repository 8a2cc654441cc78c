import type { ReactNode } from 'react';
import type { CorpusDetail, Module } from '../../jobs/corpora/schema.js';
import { whole } from '../../system/figures.js';
import { Empty } from '../parts/empty.js';
import { Card } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { Meter } from './meter.js';
import { argumentFor, Source } from './source.js';

export function Coverage({ corpus }: { corpus: CorpusDetail }): ReactNode {
  const { coverage, modules } = corpus;
  const command = `corpus check ${argumentFor(corpus)}`;
  return (
    <Card
      title="Coverage"
      subtitle="How much of the C the final probes reach."
      actions={coverage && <Source of={coverage} />}
    >
      {coverage && (
        <dl className="corpus-figures">
          <dt>Lines</dt>
          <dd>
            <Meter share={coverage.linesReached} />
          </dd>
          <dt>Branches</dt>
          <dd>
            <Meter share={coverage.branchesReached} />
          </dd>
        </dl>
      )}
      {modules && <ByModule modules={modules.modules} />}
      {modules && modules.source !== coverage?.source && <Source of={modules} />}
      {!coverage && !modules && <Empty title="Its coverage is not measured yet." command={command} />}
      {(coverage ?? modules) && modules?.source !== 'check' && (
        <p className="notes">
          For the lines that are not reached, run <code>translate-eval {command}</code>
        </p>
      )}
    </Card>
  );
}

function ByModule({ modules }: { modules: Module[] }): ReactNode {
  const unreached = modules.flatMap(({ name: module, functions }) =>
    functions.filter(({ uncheckedLines }) => uncheckedLines.length > 0).map((each) => ({ module, ...each })),
  );
  return (
    <>
      <Table
        label="Coverage by module"
        rows={modules}
        keyOf={({ name }) => name}
        columns={[
          { heading: 'Module', cell: ({ name }) => <code>{name}</code> },
          {
            heading: 'Lines reached',
            cell: ({ lines, unchecked }) => (
              <Meter share={(lines - unchecked) / lines}>
                {whole(lines - unchecked)} of {whole(lines)}
              </Meter>
            ),
          },
        ]}
      />
      {unreached.length > 0 && (
        <details>
          <summary>The lines that are not reached</summary>
          <Table
            label="Lines that are not reached"
            rows={unreached}
            keyOf={({ module, name, firstLine }) => `${module}:${firstLine}:${name}`}
            columns={[
              { heading: 'Module', cell: ({ module }) => <code>{module}</code> },
              { heading: 'Function', cell: ({ name }) => <code>{name}</code> },
              {
                heading: 'Lines',
                cell: ({ uncheckedLines }) =>
                  uncheckedLines.map(({ from, to }) => (from === to ? from : `${from}–${to}`)).join(', '),
              },
            ]}
          />
        </details>
      )}
    </>
  );
}
