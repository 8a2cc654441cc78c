/** A folder may import the layers after its own. */
const CHAIN = [['cli'], ['server'], ['jobs'], ['authoring'], ['agent'], ['graders'], ['corpora'], ['system']];

/** The only folders that may import each library. Tests may import any. */
const LIBRARIES = {
  'langchain|@langchain/[^/]+': ['agent'],
  'undici|@modelcontextprotocol/sdk': ['agent'],
  'kysely|libsql|pg': ['store'],
  'ml-matrix|ml-pca': ['scores'],
  'hono|@hono/[^/]+|prom-client': ['server'],
  'react[^/]*|wouter|@tanstack/[^/]+|@observablehq/plot|lowlight': ['dashboard'],
  'bullmq|hyparquet-writer|csv-stringify': ['jobs'],
  piscina: ['graders', 'jobs'],
  'commander|log-update': ['cli'],
  execa: ['system', 'scripts'],
  'tree-sitter[^/]*': ['corpora', 'graders', 'authoring'],
};

/** @type {(folders: string[]) => string} */
const within = (folders) => `^(${folders.join('|')})/`;

/** @type {(name: string, from: object, to: object) => import('dependency-cruiser').IForbiddenRuleType} */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** @type {(folders: string[]) => object} */
const ourCodeOutside = (folders) => ({ dependencyTypes: ['local'], pathNot: within(folders) });

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved-imports', {}, { couldNotResolve: true }),
    forbid('no-undeclared-packages', {}, { dependencyTypes: ['npm-no-pkg', 'npm-unknown'] }),
    // The dashboard's are bundled into it.
    forbid(
      'no-dev-packages-in-the-product',
      { pathNot: '^(test|scripts|dashboard)/' },
      { dependencyTypes: ['npm-dev'] },
    ),
    forbid('no-tests-or-scripts-in-the-product', { pathNot: '^(test|scripts)/' }, { path: '^(test|scripts)/' }),

    ...CHAIN.flatMap((layer, depth) =>
      layer.map((folder) => {
        const knowsTheStore = depth < CHAIN.findIndex((names) => names.includes('authoring'));
        const allowed = [folder, ...CHAIN.slice(depth + 1).flat(), ...(knowsTheStore ? ['store', 'scores'] : [])];
        return forbid(`${folder}-imports-one-way`, { path: within([folder]) }, ourCodeOutside(allowed));
      }),
    ),
    forbid(
      'dashboard-takes-only-types-and-wording',
      { path: '^dashboard/' },
      {
        dependencyTypes: ['local', 'core'],
        pathNot: '^(dashboard/|jobs/report/wording/|system/(collections|figures|text)\\.ts$)',
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid('scores-stand-aside', { path: '^scores/' }, ourCodeOutside(['scores', 'system'])),
    forbid(
      'store-stands-aside',
      { path: '^store/' },
      ourCodeOutside(['store', 'system', 'agent', 'graders', 'corpora']),
    ),
    forbid(
      'store-takes-only-types-and-schemas',
      { path: '^store/' },
      {
        path: within(['agent', 'graders', 'corpora']),
        pathNot:
          '^(agent/(events|settings|judge/judgement|model/endpoint)|graders/(result|rules/violation)|corpora/variant)\\.ts$',
        dependencyTypesNot: ['type-only'],
      },
    ),

    ...Object.entries(LIBRARIES).map(([library, folders]) =>
      forbid(
        `library-belongs-in-${folders.join('-or-')}`,
        { pathNot: within([...folders, 'test']) },
        { path: `(^|/)node_modules/(${library})/` },
      ),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^graders/runtime/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
