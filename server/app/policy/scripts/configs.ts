import path from 'node:path';
import ts from 'typescript';
import type { SourceFiles } from '../source-files';
import { COMPONENT_ENDINGS } from './components';

const NOT_FOUND = 6053;
/** Faults that leave a configuration's files or paths unknown. An option that this compiler lacks is not one. */
const isFatal = ({ code }: ts.Diagnostic): boolean =>
  code < 2000 || [5012, 5083, 5092, NOT_FOUND, 18000].includes(code);

export interface Config {
  readonly file: string;
  readonly options: ts.CompilerOptions;
  readonly sources: ReadonlySet<string>;
  readonly references: readonly string[];
}

/** The tsconfig.json and jsconfig.json files of a tree, read by TypeScript itself. */
export class Configs {
  private readonly byFile = new Map<string, Config | undefined>();
  private readonly byFolder = new Map<string, Config[]>();

  constructor(
    private readonly files: SourceFiles,
    /** Finds what a configuration extends. */
    private readonly host: ts.ModuleResolutionHost,
  ) {}

  /** The configuration, and all that it references. */
  family(file: string): Config[] {
    const family = new Set([file]);
    for (const member of family) for (const reference of this.read(member)?.references ?? []) family.add(reference);
    return [...family].flatMap((member) => this.read(member) ?? []);
  }

  /** The nearest configuration above a folder, with its references. */
  near(folder: string): Config[] {
    if (!this.byFolder.has(folder)) {
      const file = [...this.files.upFrom(folder)]
        .filter((above) => above.split(/node_modules[\\/]./).length === folder.split(/node_modules[\\/]./).length)
        .flatMap((above) => ['tsconfig.json', 'jsconfig.json'].map((name) => path.join(above, name)))
        .find((candidate) => this.files.isFile(candidate));
      this.byFolder.set(folder, file ? this.family(file) : []);
    }
    return this.byFolder.get(folder)!;
  }

  private read(file: string): Config | undefined {
    if (!this.byFile.has(file)) this.byFile.set(file, this.parse(file));
    return this.byFile.get(file);
  }

  private parse(file: string): Config | undefined {
    const { files, host } = this;
    const complain = ({ code, messageText, file: source, start = 0 }: ts.Diagnostic): void => {
      const text = ts.flattenDiagnosticMessageText(messageText, ' ').replaceAll(`${files.place.folder}/`, '');
      const startLine = source && source.getLineAndCharacterOfPosition(start).line + 1;
      const name = files.name(source?.fileName ?? file);
      const advice = code === NOT_FOUND && /'@?\w/.test(text) ? ' If it is of a package, install that first.' : '';
      files.report('bad-configuration', `${name}: ${text}${advice}`, { path: name, startLine });
    };
    const parsed = ts.getParsedCommandLineOfConfigFile(
      file,
      undefined,
      {
        ...host,
        useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
        getCurrentDirectory: () => files.place.folder,
        readDirectory: (...query) => ts.sys.readDirectory(...query).filter((found) => files.isFile(found)),
        onUnRecoverableConfigFileDiagnostic: complain,
      },
      undefined,
      undefined,
      COMPONENT_ENDINGS.map((extension) => ({ extension, isMixedContent: false, scriptKind: ts.ScriptKind.Deferred })),
    );
    if (!parsed) return undefined;
    ts.getConfigFileParsingDiagnostics(parsed).filter(isFatal).forEach(complain);
    return {
      file,
      options: parsed.options,
      sources: new Set(parsed.fileNames.map((name) => path.resolve(name))),
      references: (parsed.projectReferences ?? []).map((reference) =>
        path.resolve(ts.resolveProjectReferencePath(reference)),
      ),
    };
  }
}
