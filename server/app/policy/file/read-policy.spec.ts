import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { POLICY, writeTree } from '../../../../tests/support/policy';
import { policyJsonSchema } from './policy-schema';
import { parsePolicy, readPolicy } from './read-policy';

const ROOT = path.join(__dirname, '../../../..');
const GUARDIAN = `version: 1
modules:
  - id: Rentals
    projects: ["src/Rentals/**/*.csproj"]
    allowedDependencies: ["contract:Fleet/api"]
    forbiddenAssemblies: [Old.Locks]
  - id: Fleet
    projects: ["src/Fleet/**/*.csproj"]
    contracts:
      - id: api
        projects: ["src/Fleet/Api/*.csproj"]
layers:
  - id: Core
    projects: ["src/**"]
    domainInfrastructure:
      forbiddenNamespaces: [System.Xml]
      allowedNamespaces: [System.Xml.Linq]
rules:
  AG001: error
  AG006: info
gate:
  failOn: warning
`;

describe('a policy file', () => {
  it("loads with Architecture Guardian's keys", () => {
    const { modules, layers, rules, gate } = parsePolicy(GUARDIAN);
    expect(modules[0]).to.deep.include({
      allowedDependencies: ['contract:Fleet/api'],
      forbiddenAssemblies: ['Old.Locks'],
    });
    expect(modules[1].contracts).to.deep.equal([{ id: 'api', projects: ['src/Fleet/Api/*.csproj'] }]);
    expect(layers[0].domainInfrastructure.allowedNamespaces).to.deep.equal(['System.Xml.Linq']);
    expect([rules, gate]).to.deep.equal([{ AG001: 'error', AG005: 'error', AG006: 'info' }, { failOn: 'warning' }]);
  });

  const model = (text) => ['gate:', `model:\n  ${text}\ngate:`];
  for (const [[right, wrong], message] of [
    [['allowedDependencies', 'allowedDependancies'], /line 5, modules\[0\].*Did you mean allowedDependencies\?/],
    [['      allowedNamespaces', '    allowedNamespaces'], /line 17, .*belongs elsewhere/],
    [['AG006', 'AG009'], /line 20, .*Unknown key "AG009"/],
    [['AG006: info', 'AG006: off'], /line 20, rules.AG006: .*"warning"/],
    [['AG006: info', 'AG006:'], /line 20, rules.AG006: /],
    [['AG006', 'AG001'], /line 20: .*unique/],
    [['Fleet/api"', 'Fleet/apis"'], /line 5, .*Did you mean contract:Fleet\/api\?/],
    [['id: Fleet', 'id: Rentals'], /line 7, .*declared twice/],
    [['version: 1', 'version: 2'], /line 1, version: .*reads version 1/],
    [['version: 1', 'version: 1\nextends: [x]'], /line 2, extends\[0\]: Expected object/],
    [['["src/**"]', '[**/*.csproj]'], /line 14: .*in quotes/],
    [['[System.Xml]', '[System.*]'], /line 16, .*wildcard/],
    [['    projects: ["src/**"]\n', ''], /line 13, .*needs projects or elements/],
    [['AG006', 'AD001'], /line 20, .*Drift needs/],
    [model('scope: [{ type: Nod }]'), /line 22, .*Did you mean Node\?/],
    [model('scope: { foldr: A }'), /line 22, .*Did you mean folder\?/],
    [model('scope: { folder: }'), /line 22, model.scope.folder: /],
    [model('properties: [{ elements: {} }]'), /line 22, model.properties\[0\].key: It is missing/],
    [model('properties: [{ elements: {}, key: Owner }]'), /line 22, .*Add "AM001: error"/],
    [model('names: [{ elements: {}, pattern: "(a" }]'), /line 22, .*RE2/],
    [['version: 1', 'version:\u00a01'], /line 1: .*no-break space/],
    [['version: 1', '# Ours\nversion:\u00a01\n\n# Parts'], /line 2: .*no-break space/],
    [[GUARDIAN, ''], /line 1: a policy is a mapping/],
  ])
    it(`is refused with the line of ${JSON.stringify(wrong.slice(0, 60))}`, () =>
      expect(() => parsePolicy(GUARDIAN.replace(right, wrong))).to.throw(message));

  it('keeps values as they were typed, takes one item for a list, and an empty key for an empty list', () => {
    const { model, layers } = parsePolicy(`version: "1"
layers:
  - id: All
    elements: { type: application component }
    allowedDependencies:
model:
  properties:
    - { elements: { property: { version: 1.10, required: true } }, key: 007, required: false, values: [1.10, True, no], reason: }
rules: { AM002: error }`);
    expect(layers[0]).to.deep.include({ elements: [{ type: ['ApplicationComponent'] }], allowedDependencies: [] });
    expect(model.properties).to.deep.equal([
      {
        elements: [{ property: { version: ['1.10'], required: ['true'] } }],
        key: '007',
        required: false,
        values: ['1.10', 'True', 'no'],
      },
    ]);
  });

  it('reads the same as Windows saves it', async () => {
    for (const encoding of ['utf8', 'utf16le']) {
      const root = writeTree({ [POLICY]: Buffer.from(`\ufeff${GUARDIAN.replaceAll('\n', '\r\n')}`, encoding) });
      expect(await readPolicy(path.join(root, POLICY))).to.deep.equal(parsePolicy(GUARDIAN));
    }
  });

  it('loads as the manual shows it', () => {
    const examples = readFileSync(path.join(ROOT, 'docs/policy.md'), 'utf8').match(/(?<=```yaml\n)[^`]+/g);
    expect(examples.map((example) => Object.keys(parsePolicy(example).rules).length)).to.deep.equal([7, 2, 5]);
  });

  it('has a published JSON Schema, which is that of the code', () => {
    const published = JSON.parse(readFileSync(path.join(ROOT, 'docs/policy.schema.json'), 'utf8'));
    expect(published).to.deep.equal(JSON.parse(JSON.stringify(policyJsonSchema())));
    const accepts = (text) => z.fromJSONSchema(published).safeParse(parse(text)).success;
    const example = readFileSync(path.join(ROOT, 'examples/archimate/bike-share.policy.yaml'), 'utf8');
    expect([GUARDIAN, example, GUARDIAN.replace('contracts', 'contract')].map(accepts)).to.deep.equal([
      true,
      true,
      false,
    ]);
  });
});
