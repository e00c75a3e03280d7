import { parseArguments } from '@archloom/core/protocol';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { explainingFailure } from '../../formats/file-failure';
import { unicodeText } from '../../formats/unicode-text';

/** Reads YAML, and so JSON too. */
export function readYaml<S extends z.ZodObject>(file: string, schema: S, noun: string): Promise<z.output<S>> {
  return explainingFailure(`Cannot read ${path.basename(file)}`, async () => {
    const { parseYamlMapping } = await import('../../formats/yaml-mapping');
    const { data } = parseYamlMapping(unicodeText(await readFile(file)), noun.toLowerCase(), 'Correct the YAML there.');
    return parseArguments(schema, data(), noun);
  });
}
