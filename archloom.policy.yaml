# yaml-language-server: $schema=docs/policy.schema.json
# Archloom's own folders, held to this by `npm run check`. docs/architecture.md gives the reasons.
version: 1

code:
  path: package.json
  exclude: ['**/*.spec.ts', tests/**, scripts/**, bin/**, examples/**, eslint.config.mjs]
  computedImports: [server/app/policy/scan.ts] # loads the bundle of script-source.ts

modules:
  - id: core
    projects: [server/core/**]
    forbiddenNamespaces: ['node:', '@eclipse-glsp/client', '@modelcontextprotocol']
    forbiddenAssemblies: &glsp-server ['@eclipse-glsp/server', '@eclipse-glsp/server-mcp']
  - id: server
    projects: [server/**, '!server/core/**']
    allowedDependencies: [module:core]
  - id: editor
    projects: [client/editor/**]
    allowedDependencies: [module:core]
    forbiddenAssemblies: *glsp-server
  - id: hosts
    projects: [client/**, '!client/editor/**']
    allowedDependencies: [module:core, module:editor]
    forbiddenAssemblies: ['@eclipse-glsp/server']

# From the top down.
layers:
  - id: entries # What starts a server: the command line, HTTP, a worker, and the Node side of an IDE's extension.
    projects: ['{server/app/cli,server/app/http,server/worker,client/vscode,client/**/node}/**']
    allowedDependencies: [pages, protocols, services, workspace, formats, core]
  - id: pages
    projects: [client/**, '!client/vscode/**', '!client/**/node/**']
    allowedDependencies: [core]
    forbiddenNamespaces: ['node:']
  - id: protocols
    projects: ['server/app/{mcp,diagram}/**']
    allowedDependencies: [services, workspace, formats, core]
  - id: services
    projects: ['server/app/{operations,analysis,policy,export}/**']
    allowedDependencies: [workspace, formats, core]
  - id: workspace
    projects: [server/app/workspace/**]
    allowedDependencies: [formats, core]
  - id: formats
    projects: [server/app/formats/**, server/app/*.ts]
    allowedDependencies: [core]
  - id: core
    projects: [server/core/**]

rules:
  AG001: error
  AG002: error
  AG003: error
  AG005: error
