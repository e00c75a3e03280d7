import path from 'node:path';
import { isInside } from '../../workspace/paths';
import { pathFrom } from './paths';
import type { Project } from './project';
import { isKnown } from './properties';

/** Whether a file lies where a project is built to. A file of the same name elsewhere may be a package's. */
export function isOutputOf(project: string, builds: readonly Project[], file: string): boolean {
  const folderFor = (written: string): string => pathFrom(path.dirname(project), written).toLowerCase();
  const given = (...names: string[]): string[] =>
    builds
      .flatMap(({ properties }) => names.map((name) => properties.get(name)))
      .filter((written) => written && isKnown(written))
      .map(folderFor);
  const folder = path.dirname(file).toLowerCase();
  return (
    [folderFor('bin'), ...given('BaseOutputPath', 'ArtifactsPath')].some((base) =>
      isInside(base, file.toLowerCase()),
    ) ||
    // The SDK adds a folder for the framework.
    given('OutputPath', 'OutDir').some((output) => output === folder || output === path.dirname(folder))
  );
}
