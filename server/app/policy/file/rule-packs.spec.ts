import { expect } from 'chai';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { commitAll } from '../../../../tests/support/git';
import { check, modelXml, POLICY, writeTree } from '../../../../tests/support/policy';
import { serve, stopServers } from '../../../../tests/support/served';
import { watchPolicy } from '../watch-policy';
import { parsePolicy, readPolicy } from './read-policy';

const pin = (pack, more = {}) => ({ pack, version: '1.0.0', ...more });
const own = (pack, more = {}) => pin(pack, { path: `packs/${pack}`, ...more });
const manifest = (id, more) => ({ manifest: 1, id, version: '1.0.0', requires: { policySchema: 1 }, ...more });
const compose = (policy, packs = {}) =>
  parsePolicy(stringify({ version: 1, ...policy }), (folder) => {
    const id = path.basename(folder);
    return stringify(manifest(id, packs[id]));
  });
const project = (...references) =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup><ItemGroup>${references
    .map((name) => `<ProjectReference Include="../Shop.${name}/Shop.${name}.csproj"/>`)
    .join('')}</ItemGroup></Project>`;

describe('a policy that extends packs', () => {
  afterEach(stopServers);

  it('holds code to a built-in pack', async () => {
    const root = writeTree({
      [POLICY]: { version: 1, extends: [pin('clean-architecture')] },
      'src/Shop.Domain/Shop.Domain.csproj': project(),
      'src/Shop.Domain/Order.cs': 'using System.Data;\nclass Order { DataTable rows; }',
      'src/Shop.Infrastructure/Shop.Infrastructure.csproj': project('Domain'),
      'src/Shop.Application/Shop.Application.csproj': project('Infrastructure'),
      'src/Shop.Api/Shop.Api.csproj': project('Application'),
    });
    const { diagnostics, gaps } = await check(root, 'src/Shop.Api/Shop.Api.csproj');
    expect([diagnostics.map(({ ruleId }) => ruleId).sort(), gaps]).to.deep.equal([['AG002', 'AG006'], []]);
    writeTree({ [POLICY]: { version: 1, extends: [pin('clean-architecture', { exclude: 'rule:AG006' })] } }, root);
    const without = await check(root, 'src/Shop.Api/Shop.Api.csproj');
    expect(without.diagnostics.map(({ ruleId }) => ruleId)).to.deep.equal(['AG002']);
    expect(without.notices.join()).to.include('AG006 is not selected');
  });

  it("keeps a pack's entries for models and code beside its own, unless their rule is excluded", () => {
    const model = { forbiddenRelationships: [{ type: 'Flow' }], names: [{ elements: {}, pattern: '.+' }] };
    const packs = { house: { model, code: { exclude: 'gen/**' }, rules: { AM003: 'error', AM005: 'error' } } };
    const mine = { model: { path: 'm.archimate' }, code: { path: 'package.json' } };
    const kept = compose({ extends: [own('house')], ...mine }, packs);
    expect([kept.model.path, kept.model.forbiddenRelationships.length]).to.deep.equal(['m.archimate', 1]);
    expect(kept.code).to.deep.include({ path: 'package.json', exclude: ['gen/**'] });
    const fewer = compose({ extends: [own('house', { exclude: 'rule:AM005' })], ...mine }, packs);
    expect([fewer.model.forbiddenRelationships.length, fewer.model.names.length]).to.deep.equal([0, 1]);
  });

  it('replaces the settings that it names, and keeps the others', () => {
    const { modules, layers, rules } = compose({
      extends: [pin('vertical-slice', { exclude: ['layer:Slices', 'rule:AG003'] })],
      modules: [{ id: 'SharedKernel', contracts: [{ id: 'more', projects: 'more/*' }] }],
      layers: [{ id: 'Host', projects: ['web/*'] }],
      rules: { AG004: 'warning' },
    });
    expect(layers.map(({ id, projects, allowedDependencies }) => [id, projects[0], allowedDependencies])).to.deep.equal(
      [
        ['Host', 'web/*', ['SharedKernel']],
        ['SharedKernel', 'src/SharedKernel/**/*.csproj', []],
      ],
    );
    expect(modules[0].contracts.map(({ id }) => id)).to.deep.equal(['more', 'kernel']);
    expect(rules).to.deep.equal({ AG001: 'error', AG002: 'error', AG004: 'warning' });
  });

  it('settles what two packs differ on, and takes their common base once', () => {
    const base = { extends: [pin('modular-monolith')] };
    const packs = { a: { ...base, gate: { failOn: 'info' } }, b: { ...base, gate: { failOn: 'warning' } } };
    const both = { extends: [own('a'), own('b')] };
    expect(() => compose(both, packs)).to.throw(/line 6, extends\[1\]: a and b differ on gate/);
    const { gate, layers } = compose({ ...both, gate: { failOn: 'error' } }, packs);
    expect([gate.failOn, layers.length]).to.deep.equal(['error', 5]);
  });

  it('names the rules that cannot be checked, and loads without them', () => {
    const exclude = ['layer:Tests'];
    const policy = { extends: [pin('abp', { exclude })], layers: [{ id: 'Host', projects: 'web/*' }] };
    expect(() => compose(policy)).to.throw(/cannot check ABP001, .*"exclude: \[rule:ABP001, /);
    exclude.push(...[1, 2, 3, 4, 5].map((number) => `rule:ABP00${number}`));
    expect(compose(policy).layers).to.have.length(8);
  });

  for (const [entries, message] of [
    [[pin('clean-architectur')], /Did you mean clean-architecture@1.0.0/],
    [[pin('abp', { version: '^1' })], /exact version/],
    [[own('a', { version: '2.0.0' })], /packs\/a\/pack.yaml must have .*version: 2.0.0/],
    [[own('ring')], /ring extends itself/],
    [[own('a'), pin('a')], /named both as/],
    [[pin('vertical-slice', { exclude: 'layer:Api' })], /no "layer:Api" to exclude/],
    [[own('odd')], /Unknown key "assemblies"/],
  ])
    it(`is refused: ${message.source}`, () => {
      const packs = { ring: { extends: [own('ring')] }, odd: { rules: { AG005: 'error' }, assemblies: ['x'] } };
      expect(() => compose({ extends: entries }, packs)).to.throw(message);
    });

  it("reads no pack outside the policy's folder", async () => {
    const outside = writeTree({ 'pack.yaml': manifest('a', { rules: { AG005: 'error' } }) });
    for (const folder of [outside, `../${path.basename(outside)}`, 'link']) {
      const root = writeTree({ [POLICY]: { version: 1, extends: [pin('a', { path: folder })] } });
      symlinkSync(outside, path.join(root, 'link'));
      expect(await readPolicy(path.join(root, POLICY)).catch(String)).to.contain('no such file inside');
    }
  });

  it("follows a local pack's changes, in git and while a model is served", async () => {
    const pack = (key) => ({
      'packs/a/pack.yaml': manifest('a', { rules: { AM001: 'error' }, model: { properties: [{ elements: {}, key }] } }),
    });
    const policy = { [POLICY]: { version: 1, extends: [own('a')] } };
    const model = modelXml({ Shop: [['ApplicationComponent', 'Web', { Owner: 'Sales' }]] });
    const root = commitAll(writeTree({ ...policy, ...pack('Owner'), 'shop.archimate': model }));
    writeTree(pack('Lifecycle'), root);
    expect((await check(root, 'shop.archimate', { base: 'HEAD' })).comparison).to.include({
      policyChanged: true,
      newCount: 1,
    });

    const { workspace, open } = await serve();
    writeTree({ ...policy, ...pack('Owner') }, workspace.root);
    const first = await watchPolicy(workspace, open);
    expect(await watchPolicy(workspace, open))
      .to.equal(first)
      .and.have.property('live');
    writeTree(pack('Lifecycle'), workspace.root);
    expect(await watchPolicy(workspace, open)).not.to.equal(first);
  });
});
