import { compiled } from '@archloom/core/protocol';
import { expect } from 'chai';
import { OPERATION_EXAMPLES } from '../../../tests/support/operation-examples';
import { HANDLERS } from './handlers';

const ODD_VALUES = [undefined, null, '', ' a\r\n', '\u0000', -1, 1.5, 1e99, true, [], ['a'], [{}], {}].concat(
  JSON.parse('{"__proto__":"a","constructor":"b"}'),
);

const outcomeOf = (schema, value) => {
  const { data, error } = schema.safeParse(value);
  return JSON.stringify([data, error?.issues]);
};

describe("an operation's compiled schema", () => {
  it('gives what the plain one gives, whatever stands in any parameter', () => {
    for (const [kind, { definition }] of HANDLERS) {
      const { params: schema } = definition;
      const example = OPERATION_EXAMPLES[kind].params;
      const odd = [...Object.keys(schema.shape), 'other'].flatMap((name) =>
        ODD_VALUES.map((value) => ({ ...example, [name]: value })),
      );
      for (const value of [example, ...odd])
        expect(outcomeOf(compiled(schema), value), kind).to.equal(outcomeOf(schema, value));
    }
  });
});
