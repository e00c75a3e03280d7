import { BUILT_IN } from '@archloom/app/analysis/questions/catalogue';
import { isRequired } from '@archloom/core/protocol';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './scratch';

export function fileWith(name, text, folder = scratchFolder()) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

/** The distinct values of a column, sorted. */
export const column = ({ rows }, name) => [...new Set(rows.flatMap((row) => row[name] ?? []))].sort();

/** Parameters that fit the sample model. */
export const SAMPLE_VALUES = {
  ...{ focus: 'CRM', term: 'crm', type: 'Node', view: 'Main', viewA: 'Main', viewB: 'apps', key: 'Owner' },
  ...{ viewpoint: 'Technology', from: 'CRM', to: 'Billing', predicatePath: '^am:serves' },
  ...{ sourceType: 'Node', targetType: 'BusinessProcess', expectedPredicate: 'definition' },
};

/** Every built-in question, with its required parameters taken from `values`. */
export const everyQuestion = (values) =>
  BUILT_IN.map(({ name, parameters = {} }) => ({
    name,
    parameters: Object.fromEntries(
      Object.keys(parameters)
        .filter((key) => isRequired(parameters[key]))
        .map((key) => [key, values[key]]),
    ),
  }));

/** A small landscape in four notations, with a taxonomy, identity links and a validation report. */
export const LANDSCAPE = `
PREFIX arch: <https://meta.linked.archi/core#>
PREFIX am: <https://meta.linked.archi/archimate3/onto#>
PREFIX bpmn: <https://meta.linked.archi/bpmn/onto#>
PREFIX c4: <https://meta.linked.archi/c4/onto#>
PREFIX bs: <https://meta.linked.archi/backstage/onto#>
PREFIX lmm: <https://meta.linked.archi/leanix/onto#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX sh: <http://www.w3.org/ns/shacl#>
PREFIX dct: <http://purl.org/dc/terms/>
PREFIX : <https://example.org/>

GRAPH <https://example.org/bpmn/graph/semantic> {
  :flows a arch:Model ; skos:prefLabel "Rental flows"@en .
  :rent a arch:Element, bpmn:Process ; skos:prefLabel "Rent a bike"@en, "Rent a VÉLO "@fr ; arch:inModel :flows ;
    bpmn:flowElements :unlock, :ride, :then .
  :unlock a arch:Element, bpmn:ServiceTask ; skos:prefLabel "Unlock"@en .
  :ride a arch:Element, bpmn:UserTask ; skos:prefLabel "Ride"@en, "Fahren"@de .
  :then a arch:QualifiedRelationship, bpmn:SequenceFlow ; arch:source :unlock ; arch:target :ride .
}
GRAPH <https://example.org/c4/graph/semantic> {
  :platform a arch:Element, c4:SoftwareSystem ; skos:prefLabel "Platform"@en ; c4:hasContainer :api, :db .
  :api a arch:Element, c4:Container ; skos:prefLabel "Lock API"@en ; c4:technology "Go" ; skos:exactMatch :entity, :gone .
  :db a arch:Element, c4:Container ; skos:prefLabel "Trips"@en ; dct:subject :sql .
  :uses a arch:QualifiedRelationship, c4:Using ; arch:source :api ; arch:target :db .
}
GRAPH <https://example.org/others/graph/semantic> {
  :db a arch:Element .
  :entity a arch:Element, bs:Component ; skos:prefLabel "lock api"@en ; bs:lifecycleState "production" .
  :stray a arch:Element, bs:Component ; skos:prefLabel "Stray"@en .
  :team a arch:Element, bs:Group ; skos:prefLabel "Locks team"@en .
  :owns a arch:QualifiedRelationship, bs:Ownership ; arch:source :entity ; arch:target :team .
  :sheet a arch:Element, lmm:Application ; skos:prefLabel "Fleet"@en ; lmm:factSheetStatus "ACTIVE" .
}
:storage a skos:Concept ; skos:prefLabel "Storage"@en .
:sql a skos:Concept ; skos:prefLabel "Relational"@en ; skos:broader :storage .
[] a sh:ValidationReport ; sh:result [ sh:resultSeverity sh:Violation ; sh:sourceConstraintComponent sh:MinCountConstraintComponent ] .
`;

/** The default tool sets, and the graph's. */
export const WITH_GRAPH = ['diagram', 'model', 'questions', 'graph'];
