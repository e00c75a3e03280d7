import { expect } from 'chai';
import { archloom } from '../support/cli';
import { column, fileWith } from '../support/questions';
import { serve, stopServers } from '../support/served';

const PREFIXES = `PREFIX sh: <http://www.w3.org/ns/shacl#> PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX am: <https://meta.linked.archi/archimate3/onto#> PREFIX owl: <http://www.w3.org/2002/07/owl#> PREFIX : <urn:shapes:>
:terms owl:imports :more ; sh:declare [ sh:prefix "am" ; sh:namespace "https://meta.linked.archi/archimate3/onto#" ] .
:more a owl:Ontology ; sh:declare [ sh:prefix "skos" ; sh:namespace "http://www.w3.org/2004/02/skos/core#" ] .\n`;
const sparql = (select, more = '') => `sh:sparql [ sh:prefixes :terms ; sh:select """${select}""" ${more} ]`;
const onComponents = (constraint) => `:S sh:targetClass am:ApplicationComponent ; ${constraint} .`;

describe('SPARQL constraints in shapes', () => {
  let agent;
  const validate = (shapes) => agent.result('validate-run', { turtle: PREFIXES + shapes });
  before(async () => ({ agent } = await serve({ toolsets: ['model', 'graph'] })));
  after(stopServers);

  it('bind $this in every part of a query', async () => {
    const NAMED_CRM = '$this skos:prefLabel "CRM"';
    for (const [select, focus] of [
      [`SELECT $this { ${NAMED_CRM} }`, 'crm'],
      ['SELECT $this { $this a am:Node }', ''],
      ['SELECT $this { }', 'billing,crm,legacy'],
      ['SELECT * { FILTER NOT EXISTS { $this am:serves ?any } }', 'billing'],
      ['SELECT $this { FILTER EXISTS { { FILTER(STRENDS(STR($this), "crm")) } } }', 'crm'],
      ['SELECT $this { { { FILTER(STRENDS(STR($this), "crm")) } } }', 'crm'],
      [`SELECT $this { { ${NAMED_CRM} } UNION { FILTER(STRENDS(STR(?this), "ing")) } }`, 'billing,crm'],
      ['SELECT $this { { BIND($this AS ?same) } ?same skos:definition ?text }', 'legacy'],
      ['SELECT $this { OPTIONAL { $this skos:definition ?text } FILTER(!BOUND(?text)) }', 'billing,crm'],
      ['SELECT $this { GRAPH ?g { $this skos:definition ?text } }', 'legacy'],
      [
        'SELECT $this { { SELECT $this (COUNT(?x) AS ?n) { OPTIONAL { $this am:serves ?x } } GROUP BY $this } FILTER(?n = 0) }',
        'billing',
      ],
      ['SELECT $this { $this ?p ?o } LIMIT 1', 'billing,crm,legacy'],
    ]) {
      const report = await validate(onComponents(sparql(select)));
      expect([column(report, 'focus').join(), report.status, report.notEvaluated], select).to.deep.equal([
        focus,
        focus ? 'violations' : 'conforms',
        [],
      ]);
    }
  });

  it('give their message, path and value, and take the path of their shape', async () => {
    const select = 'SELECT $this ?value ?name { $this $PATH ?value . ?value skos:prefLabel ?name }';
    const constraint = sparql(select, '; sh:message "Served by {?name}"');
    const { rows } = await validate(
      `:S sh:targetClass am:BusinessProcess ; sh:property [ sh:severity sh:Warning ; ${constraint} ;
        sh:path ( [ sh:inversePath am:serves ] [ sh:oneOrMorePath [ sh:inversePath am:serves ] ] ) ] .`,
    );
    expect(rows).to.have.length(1);
    expect(rows[0]).to.include({ focus: 'order', value: 'server', message: 'Served by Server', severity: 'Warning' });
    const own = await validate(
      onComponents(sparql('SELECT $this ?path ?message { $this ?path "CRM" BIND("No" AS ?message) }')),
    );
    expect(own.rows[0]).to.include({ value: 'crm', path: 'skos:prefLabel', message: 'No', constraint: 'SPARQL' });
  });

  it('count within other shapes, also about literals, unless they are deactivated', async () => {
    const serves = 'SELECT $this { $this am:serves ?any }';
    const short = sparql('SELECT $this { FILTER(STRLEN($this) > 3) }');
    for (const [constraint, focus] of [
      [`sh:not [ ${sparql(serves)} ]`, 'billing'],
      [`sh:or ( [ ${sparql(serves)} ] [ sh:property [ sh:path skos:prefLabel ; sh:node [ ${short} ] ] ] )`, 'legacy'],
      [sparql(serves, '; sh:deactivated true'), ''],
    ])
      expect(column(await validate(onComponents(constraint)), 'focus').join(), constraint).to.equal(focus);
  });

  it('never pass when they cannot be evaluated', async () => {
    for (const [select, reason] of [
      ['SELECT $this { $this am:serves ?x MINUS { ?x a am:Node } }', 'MINUS'],
      ['SELECT $this { VALUES ?x { 1 } }', 'VALUES'],
      ['SELECT $this { BIND(1 AS $this) }', 'AS $this'],
      ['SELECT $this { { SELECT ?x { $this am:serves ?x } } }', 'must return $this'],
      ['SELECT $this { GRAPH $shapesGraph { ?a ?b ?c } }', '$shapesGraph'],
      ['SELECT $this { $this $PATH ?value }', '$PATH'],
      ['SELECT $this { SERVICE <urn:elsewhere> { ?a ?b ?c } }', 'SERVICE'],
      ['SELECT $this { FILTER(<urn:own>($this)) }', 'extension function'],
      ['SELECT $this { $this schema:name ?name }', 'schema'],
      ['SELECT $this ?failure { BIND(true AS ?failure) }', 'failure'],
      ['ASK { }', 'not a SELECT'],
      ['CLEAR ALL', 'update'],
    ])
      for (const constraint of [sparql(select), `sh:not [ ${sparql(select)} ]`]) {
        const report = await validate(onComponents(constraint));
        expect([report.status, report.totalCount], constraint).to.deep.equal(['incomplete', 0]);
        expect(report.notEvaluated[0].reason).to.include('sh:sparql').and.include(reason);
      }
  });

  it('run on RDF files, for any number of nodes, and name a blank node as beyond them', () => {
    const nodes = Array.from({ length: 1000 }, (_, at) => `<urn:n${at}> <urn:size> ${at} .`).join('\n');
    const constraint = sparql('SELECT $this { $this <urn:size> ?size FILTER(?size < 0 || ?size > 989) }');
    const shapes = fileWith('shapes.ttl', `${PREFIXES}:S sh:targetSubjectsOf <urn:size> ; ${constraint} .`);
    const run = (data) =>
      JSON.parse(archloom('query', fileWith('data.ttl', data), '--shapes', shapes, '--json').stdout);
    expect(run(nodes)).to.include({ status: 'violations', focusNodes: 1000 }).and.have.property('rows').with.length(10);
    const blank = run('[] <urn:size> -1 .');
    expect([blank.status, blank.notEvaluated[0].reason.includes('blank node')]).to.deep.equal(['incomplete', true]);
  });
});
