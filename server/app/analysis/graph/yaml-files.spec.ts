import { expect } from 'chai';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { scratchFolder } from '../../../../tests/support/scratch';
import { readYaml } from './yaml-files';

const CLEAN = 'version: 1\nnames:\n  - Café\n';

function read(content) {
  const file = path.join(scratchFolder(), 'own.yaml');
  writeFileSync(file, content);
  return readYaml(file, z.object({ version: z.literal(1), names: z.array(z.string()) }), 'A list');
}

describe('a YAML file of questions', () => {
  it('gives the same however it was saved', async () => {
    const saved = [
      CLEAN.replaceAll('\n', '\r'),
      CLEAN.replace('1', '"1"'),
      Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'),
      JSON.stringify({ version: 1, names: ['Café'] }, undefined, '\t'),
    ];
    for (const content of saved) expect(await read(content)).to.deep.equal({ version: 1, names: ['Café'] });
  });

  it('is refused with its cause', async () => {
    for (const [content, cause] of [
      ['', 'a list is a mapping'],
      [CLEAN.replace(': ', ':\u00a0'), 'At line 1: It has a no-break space'],
      [CLEAN.replace('Café', '*Café'), 'At line 3: put "*Café" in quotes'],
      [Buffer.from(CLEAN, 'latin1'), 'not UTF-8'],
    ])
      expect(await read(content).catch(({ message }) => message)).to.contain(cause);
  });
});
