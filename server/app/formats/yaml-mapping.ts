import { messageOf } from '@archloom/core/basics';
import { quote } from '@archloom/core/model';
import { isMap, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { badFile } from './content';

export interface YamlMapping {
  readonly document: Document;
  /** Such as "At line 3". */
  readonly atLine: (offset: number) => string;
  /** The document as it is now. */
  readonly data: () => unknown;
}

const MISPLACED_SPACE = /^[ -]*(\w+:)?\u00a0/m;

/** One of our own YAML files, as people type them. `noun` is such as "a policy", and `correction` goes with each refusal. */
export function parseYamlMapping(text: string, noun: string, correction: string): YamlMapping {
  const [yaml, lineCounter] = [text.replace(/\r\n?/g, '\n'), new LineCounter()];
  const document = parseDocument(yaml, { lineCounter, merge: true, prettyErrors: false });
  const atLine = (offset: number): string => `At line ${lineCounter.linePos(offset).line || 1}`;
  const [broken] = [...document.errors, ...document.warnings];
  if (broken) {
    // The parser may stumble only some lines after such a space.
    const at = Math.min(broken.pos[0], MISPLACED_SPACE.exec(yaml)?.index ?? Infinity);
    const line = yaml.split('\n')[lineCounter.linePos(at).line - 1] ?? '';
    const cause = line.includes('\u00a0') ? 'It has a no-break space where a space belongs' : broken.message;
    throw badFile(`${atLine(at)}: ${cause}: ${quote(line)}.`, correction);
  }
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      const advice = `put "*${alias.source}" in quotes, or YAML takes it for an alias`;
      throw badFile(`${atLine(alias.range?.[0] ?? 0)}: ${advice}.`, correction);
    },
  });
  if (!isMap(document.contents)) throw badFile(`At line 1: ${noun} is a mapping of keys to values.`, correction);
  for (const key of ['version', 'schema_version']) if (document.get(key) === '1') document.set(key, 1);

  function data(): unknown {
    try {
      return document.toJS();
    } catch (error) {
      throw badFile(`${messageOf(error)}.`, correction);
    }
  }
  return { document, atLine, data };
}
