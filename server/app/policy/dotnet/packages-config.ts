import path from 'node:path';
import type { SourceFiles } from '../source-files';
import type { Item } from './project-items';
import { readXmlFile } from './xml-file';

/** The packages that a project lists in the file beside it. One that is named after the project comes first. */
export function configuredPackages(files: SourceFiles, project: string): Item[] {
  const { dir, name } = path.parse(project);
  const file = [`packages.${name}.config`, `packages.${name.replaceAll(' ', '_')}.config`, 'packages.config']
    .map((one) => path.join(dir, files.spelling(dir, one)))
    .find((one) => files.isFile(one));
  if (!file) return [];
  return (readXmlFile(files, file, 'packages')?.children ?? []).flatMap(({ name: tag, attributes: { id }, line }) =>
    id ? { value: id, tag, location: { path: files.name(file), startLine: line } } : [],
  );
}
