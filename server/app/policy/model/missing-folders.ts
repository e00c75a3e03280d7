import { isMistyped } from '@archloom/core/language';
import { folderPath, quote, type Model } from '@archloom/core/model';
import type { Issue } from '../engine/graph';
import { banListsOf, type Policy, type Selector } from '../file/policy-schema';
import { folderMatcher } from './selectors';

/**
 * The folders that rules name and the model lacks. A mistyped one would pass whatever the model held, so it is an issue.
 * Any other is a notice: a banned folder may have been cleared away.
 */
export function missingFolders(
  model: Model,
  policy: Policy,
  selectors: readonly Selector[],
): { issues: Issue[]; notices: string[] } {
  const paths = model.all('folder').map((folder) => folderPath(model, folder));
  // The bans of what also has code may be meant for that.
  const bans = banListsOf(policy, ({ projects }) => !projects);
  const named = new Set([
    ...selectors.flatMap(({ folder = [] }) => folder),
    ...bans.flatMap(({ forbiddenNamespaces }) => forbiddenNamespaces),
  ]);
  const [issues, notices] = [new Array<Issue>(), new Array<string>()];
  for (const folder of named) {
    if (paths.some(folderMatcher([folder]))) continue;
    const message = `The policy names the folder ${quote(folder)}, which the model lacks.`;
    // Without the folders above it, or as "Technology" for "Technology & Physical".
    const isShortFor = folderMatcher([`*/${folder}`, folder.replace(/^[^/]+/, '$& & *')]);
    const meant = paths.find(isShortFor) ?? paths.find((path) => isMistyped(folder, path));
    if (meant) issues.push({ code: 'unknown-folder', message: `${message} Did you mean ${meant}?` });
    else notices.push(message);
  }
  return { issues, notices };
}
