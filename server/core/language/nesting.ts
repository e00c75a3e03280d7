/** The relationships that nesting may stand for, by whether they run from the outer element to the inner one. */
const EXPLAINING = {
  inward: /^(Composition|Aggregation|Assignment|Access|Realization)/,
  outward: /^(Specialization|Realization)/,
};

export type NestingWay = keyof typeof EXPLAINING;

export const explainsNesting = (type: string, way: NestingWay): boolean => EXPLAINING[way].test(type);
