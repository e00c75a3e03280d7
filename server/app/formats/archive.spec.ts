import { expect } from 'chai';
import { zipSync } from 'fflate';
import { SAMPLE_XML } from '../../../tests/support/sample';
import { unpack } from './archive';

/** By their place in an entry's header. */
const LOCAL_FIELDS = {
  'a flag for sizes that follow the data': [6, 0x08],
  'a flag for UTF-8': [7, 0x08],
  checksum: [14, 1],
};

describe('a zip archive', () => {
  for (const [field, [place, bit]] of Object.entries(LOCAL_FIELDS))
    it(`is read by its directory where an entry's own header differs: ${field}`, async () => {
      const bytes = zipSync({ 'model.xml': Buffer.from(SAMPLE_XML) });
      bytes[place] ^= bit;
      expect(Buffer.from((await unpack(bytes)).get('model.xml')).toString()).to.equal(SAMPLE_XML);
    });
});
