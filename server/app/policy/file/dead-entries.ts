import { quote } from '@archloom/core/model';
import { banListsOf, type Policy } from './policy-schema';

/** Says which entries of a valid policy can match nothing as they are written, and so would pass everything. */
export function* deadEntries(policy: Policy): Iterable<string> {
  const { model } = policy;
  // An element or a folder may have a comma in its name.
  for (const { forbiddenAssemblies, forbiddenNamespaces } of banListsOf(policy, ({ elements }) => !elements))
    for (const name of [...forbiddenAssemblies, ...forbiddenNamespaces])
      if (/[,;]/.test(name)) yield `The ban on ${quote(name)} is on one name. Write several as a list: [a, b].`;
  for (const list of ['properties', 'names', 'requiredRelationships', 'forbiddenRelationships'] as const)
    for (const [key, value] of model[list].flatMap((entry) => Object.entries(entry)))
      if (Array.isArray(value) && value.length === 0)
        yield `An entry of model.${list} has an empty list for "${key}", which matches nothing.`;
  for (const { forbiddenPattern = '' } of model.names)
    if (/^\/.+\/[gimsu]*$/.test(forbiddenPattern))
      yield `Write the pattern ${quote(forbiddenPattern)} without the slashes around it, or with [/] where one is meant.`;
}
