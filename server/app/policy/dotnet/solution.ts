import path from 'node:path';
import { z } from 'zod';
import type { XmlTree } from '../../formats/xml/xml-tree';
import type { SourceFiles } from '../source-files';
import { pathFrom, patternTest, spelledOnDisk } from './paths';
import { readXmlFile } from './xml-file';

const SOLUTION_FOLDER = '2150E333-8FDC-42A3-9474-1A3956D46DE8';
/** These hold no code of their own to build: shared items, containers and installers. */
const CODELESS = /\.(shproj|dcproj|wixproj|vdproj)$/i;

/** `{ID}.Staging|Any CPU.Build.0 = Release|Any CPU`. A platform without such a line does not build the project. */
const MAPPING = /^\s*\{([^}]*)\}\.([^|\n]+)\|(.*)\.Build\.0\s*=\s*([^|\r\n]+)/gm;
const USUAL_PLATFORM = 'any cpu';

export interface ListedProject {
  readonly file: string;
  /** What the solution's configuration builds it as, if the solution says so. */
  readonly configuration?: string;
}

function listedInXml({ name, attributes, children }: XmlTree, configuration: string): ListedProject[] {
  if (name !== 'Project') return children.flatMap((child) => listedInXml(child, configuration));
  const rule = children.findLast(({ name: tag, attributes: { Solution = '' } }) => {
    const [wanted = '', platform = ''] = Solution.toLowerCase().replaceAll('*', '').split('|');
    return (
      tag === 'BuildType' &&
      ['', configuration.toLowerCase()].includes(wanted) &&
      ['', USUAL_PLATFORM].includes(platform)
    );
  });
  return [{ file: attributes.Path ?? '', configuration: rule?.attributes.Project?.replace('*', configuration) }];
}

function listedInText(files: SourceFiles, solution: string, configuration: string): ListedProject[] {
  const [name, text] = [files.name(solution), files.text(solution) ?? ''];
  const complain = (fault: string, startLine?: number): void =>
    files.report('unreadable-file', `Cannot read ${name}. ${fault}`, { path: name, startLine });
  if (!/^\s*Microsoft Visual Studio Solution File/m.test(text)) complain('It does not start as a solution file does.');
  else if (/^\s*Global\s*$/m.test(text) ? !/^\s*EndGlobal\s*$/m.test(text) : !/EndProject\s*$/.test(text))
    complain('It is cut short.');
  const mapped = new Map<string, string>();
  for (const [, id = '', from = '', platform = '', to = ''] of text.matchAll(MAPPING)) {
    const isFirstChoice = !mapped.has(id.toUpperCase()) || platform.toLowerCase() === USUAL_PLATFORM;
    if (from.toLowerCase() === configuration.toLowerCase() && isFirstChoice) mapped.set(id.toUpperCase(), to.trim());
  }
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    if (/^(<{7}|>{7}) /.test(line)) complain('It has an unresolved git merge conflict.', at + 1);
    if (!/^\s*Project\s*\(/.test(line)) return [];
    const [, kind, file, id = ''] =
      /\(\s*"\{([^}]*)\}"\s*\)\s*=\s*"[^"]*"\s*,\s*"([^"]+)"(?:\s*,\s*"\{([^}]*))?/.exec(line) ?? [];
    if (file === undefined) complain('A project line is broken.', at + 1);
    if (file === undefined || kind?.toUpperCase() === SOLUTION_FOLDER) return [];
    return { file, configuration: mapped.get(id.toUpperCase()) };
  });
}

const filterSchema = z.object({ solution: z.object({ path: z.string(), projects: z.array(z.string()) }) });

/** What a solution filter builds. Any other input builds all of itself. */
export function filterOf(files: SourceFiles, given: string): { input: string; isChosen: (project: string) => boolean } {
  const filter = /\.slnf$/i.test(given) && files.parsed(given, (text) => filterSchema.parse(JSON.parse(text)));
  if (!filter) return { input: given, isChosen: () => true };
  const input = spelledOnDisk(files, pathFrom(path.dirname(given), filter.solution.path));
  const tests = filter.solution.projects.map((listed) => patternTest(pathFrom(path.dirname(input), listed)));
  return { input, isChosen: (project) => tests.some((is) => is(project)) };
}

/** The projects that a .sln or .slnx lists. A project stands for itself, and a filter that could not be read for none. */
export function projectsOf(files: SourceFiles, input: string, configuration: string): ListedProject[] {
  if (/proj$/i.test(input)) return [{ file: input }];
  if (/\.slnf$/i.test(input)) return [];
  const listed = /x$/i.test(input)
    ? (readXmlFile(files, input, 'Solution')?.children.flatMap((child) => listedInXml(child, configuration)) ?? [])
    : listedInText(files, input, configuration);
  return listed
    .filter(({ file }) => !CODELESS.test(file))
    .map((project) => ({ ...project, file: pathFrom(path.dirname(input), project.file) }));
}
