import { expect } from 'chai';
import { numbersAmong } from './typed-numbers';

const read = (...texts) => texts.map((text) => numbersAmong(texts).get(text));

describe('numbers as people type them', () => {
  it('may have groups, either decimal mark, a sign and a unit', () => {
    for (const text of ['1200.5', '1,200.50', '1.200,5', '1 200,5', '1\u202f200.5', "1'200.5", '€ 1,200.5', '1200,5 €'])
      expect(read(text), text).to.deep.equal([1200.5]);
    for (const text of ['-0.5', '−.5', '-0,500', '-$0.5', '$-0.5', '-0.5%', '-5e-1'])
      expect(read(text), text).to.deep.equal([-0.5]);
  });

  it('are not dates, versions, lists, ranges or codes', () => {
    for (const text of [
      'n/a',
      '-',
      '.',
      '€',
      '2024-01-05',
      '1.2.3',
      '1,2,3',
      '1, 200',
      '10-20',
      '12 34',
      '0x10',
      '1e999',
      '--1',
    ])
      expect(read(text), text).to.deep.equal([undefined]);
  });

  it('take an unclear decimal mark from the others', () => {
    expect(read('1,200', '1.200', '80')).to.deep.equal([1200, 1.2, 80]);
    expect(read('1,200', '1.200', '2,5')).to.deep.equal([1.2, 1200, 2.5]);
    expect(read('1,200', '2.5', '2,5', '0')).to.deep.equal([undefined, 2.5, 2.5, 0]);
  });

  it('are of one unit', () => {
    expect(read('$5', '€6', '7 €', '8')).to.deep.equal([undefined, 6, 7, 8]);
  });
});
