import { expect } from 'chai';
import fc from 'fast-check';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { atOnce } from '../../turns';
import { Precedent } from './precedent';
import { readRecords } from './read-records';

function outcome(work) {
  try {
    return atOnce(work);
  } catch (error) {
    return error.toJSON();
  }
}

const EDITS = [
  (lines, at) => lines.splice(at, 1),
  (lines, at, other) => lines.splice(at, 0, lines[other]),
  (lines, at, other) => lines.splice(at, 0, ...lines.splice(other, 1)),
  (lines, at) => (lines[at] = lines[at].replace(' name="', '$&Ü𝄞 ')),
  (lines, at) => (lines[at] = lines[at].replace(/ id="[^"]*"/, '')),
  (lines, at) => (lines[at] = `<!--${lines[at]}-->`),
  (lines, at) => (lines[at] = `<extra>${lines[at]}</extra>`),
  (lines, at) => (lines[at] += 'text'),
  (lines) => lines.forEach((line, at) => (lines[at] = `${line}\r`)),
  (lines) => (lines[1] = lines[1].replace(/archimate(?=[:=])/g, 'a')),
];

describe('a second version of an Archi file', () => {
  it('shares the records of what is unchanged', () => {
    const precedent = new Precedent();
    const [first, second] = [SAMPLE_XML, SAMPLE_XML.replace('"Billing"', '"Invoicing"')].map(
      (xml) => atOnce(precedent.read(xml)).records,
    );
    const fresh = second.filter((record) => !first.includes(record) && !/model|folder|profile/.test(record.kind));
    expect(fresh.map(({ name }) => name)).to.deep.equal(['Invoicing']);
  });

  it('takes nothing over whose meaning depends on the rest of the file', () => {
    const breaking = SAMPLE_XML.replace('"Billing"', '"Bill\u2028ing"');
    const listing = SAMPLE_XML.replace('<child ', '$&targetConnections="billing crm" ');
    const billing = /<element [^>]* id="billing"[^>]*(\/>|>[^]*?<\/element>)/.exec(listing)[0];
    for (const [first, second] of [
      [breaking, breaking.replace('version="1.0"', 'version="1.1"')],
      [listing, listing.replace(billing, '').replace('</folder>', `${billing}$&`)],
      [SAMPLE_XML, SAMPLE_XML.replace('<folder ', '<archloom-known first="3" last="4"/>$&')],
    ]) {
      const precedent = new Precedent();
      atOnce(precedent.read(first));
      expect(atOnce(precedent.read(second))).to.deep.equal(atOnce(readRecords(second)));
    }
  });

  it('reads, or is refused, exactly as it does alone', () => {
    const edit = fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat());
    const version = fc.array(edit, { maxLength: 2 }).map((edits) => {
      const lines = SAMPLE_XML.split('\n');
      for (const [change, ...places] of edits) change(lines, ...places.map((place) => place % lines.length));
      return lines.join('\n');
    });
    fc.assert(
      fc.property(version, version, (first, second) => {
        const precedent = new Precedent();
        for (const xml of [first, second])
          expect(outcome(precedent.read(xml))).to.deep.equal(outcome(readRecords(xml)));
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});
