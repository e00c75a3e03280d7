import { nearestNames } from '@archloom/core/language';
import { folderPath, quote, type Model } from '@archloom/core/model';
import type { Violation } from '../engine/diagnostics';
import type { Graph, Issue } from '../engine/graph';
import { banListsOf, type Policy, type Selector } from '../file/policy-schema';
import { ElementOwners } from './element-owners';
import { ElementSelection } from './element-selection';
import { isJunction } from './links';
import { ModelRules } from './model-rules';
import { folderMatcher, MODEL_NAMING, selectorWords } from './selectors';

export interface ModelGraph extends Graph {
  /** The violations of AM001 to AM005. */
  judge(): Violation[];
  readonly notices: readonly string[];
}

/** A rule about a folder that is not there, most often a mistyped one, would pass whatever the model held. */
function unknownFolders(model: Model, policy: Policy, selectors: readonly Selector[]): Issue[] {
  const paths = model.all('folder').map((folder) => folderPath(model, folder));
  // The bans of what also has code may be meant for that.
  const [modules, layers] = [
    policy.modules.filter(({ projects }) => !projects),
    policy.layers.filter(({ projects }) => !projects),
  ];
  const named = [
    ...selectors.flatMap(({ folder = [] }) => folder),
    ...banListsOf({ ...policy, modules, layers }).flatMap(({ forbiddenNamespaces }) => forbiddenNamespaces),
  ];
  return [...new Set(named)]
    .filter((folder) => !paths.some(folderMatcher([folder])))
    .map((folder) => {
      const nearest = paths.find(folderMatcher([`*/${folder}`])) ?? nearestNames(folder, paths)[0];
      const hint = nearest ? ` Did you mean ${nearest}?` : '';
      return {
        code: 'unknown-folder',
        message: `The policy names the folder ${quote(folder)}, which the model lacks.${hint}`,
      };
    });
}

/** A whole model as a dependency graph. */
export function readModelGraph(model: Model, policy: Policy): ModelGraph {
  const owners = new ElementOwners(model, new ElementSelection(policy));
  const [elements, relationships] = [
    model.all('element').filter((element) => !isJunction(element)),
    model.all('relationship'),
  ];
  const concepts = [...elements, ...relationships];
  const { properties, names, requiredRelationships, forbiddenRelationships, scope = [] } = policy.model;
  const selectors = [
    ...scope,
    ...[...properties, ...names, ...requiredRelationships].flatMap((entry) => entry.elements),
    ...forbiddenRelationships.flatMap(({ source = [], target = [] }) => [...source, ...target]),
  ];
  const idle = selectors
    .filter((selector) => owners.isIdle(selector, elements))
    .map((selector) => `The selector (${selectorWords([selector])}) under "model" matches no element.`);
  return {
    ...MODEL_NAMING,
    units: elements.map((element) => owners.unitOf(element)),
    dependencies: relationships.flatMap((relationship) => owners.dependenciesOf(relationship)),
    issues: [
      ...unknownFolders(model, policy, selectors),
      ...owners.idleSelectors(elements),
      ...concepts.flatMap((concept) => owners.issuesOf(concept)),
    ],
    notices: [...new Set(idle)],
    judge() {
      const [rules, found]: [ModelRules, Violation[]] = [new ModelRules(policy), []];
      for (const concept of concepts) rules.judge(concept, owners, found);
      return found;
    },
  };
}
