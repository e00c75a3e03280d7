import { expect } from 'chai';
import { parsingXml } from './parse-xml';

const TURN = 256 * 1024;

describe('parsing XML in turns', () => {
  it('reads the same XML wherever a turn ends', () => {
    const tail = '<b c="😀&amp;\r\n">x\r\n😀&#x41;</b></a>';
    for (let cut = 0; cut < tail.length; cut++) {
      const met = [];
      const listener = { open: (_, { c }) => met.push(c), text: (text) => met.push(text.trim()), close() {} };
      const turns = [...parsingXml('<a>'.padEnd(TURN - cut) + tail, listener)];
      expect([turns.length, ...met]).to.deep.equal([2, undefined, '', '😀& ', 'x\n😀A']);
    }
  });
});
