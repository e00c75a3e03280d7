/** 128 random bits, from which all the ids that one operation makes are derived. */
export type Seed = readonly [number, number, number, number];

/** Both Node and browsers have it; this package's types know neither. */
declare const crypto: { getRandomValues(array: Uint32Array): Uint32Array };

const pool = new Uint32Array(1024);
let used = pool.length;

export function randomSeed(): Seed {
  if (used === pool.length) {
    crypto.getRandomValues(pool);
    used = 0;
  }
  return [pool[used++]!, pool[used++]!, pool[used++]!, pool[used++]!];
}

const halfWord = (bits: number): string => (0x10000 | (bits & 0xffff)).toString(16).slice(1);

/** 32 bits as eight digits. Whole, they would be no small integer to the engine, which takes far longer to write those. */
export const hexOfWord = (bits: number): string => halfWord(bits >>> 16) + halfWord(bits);

/**
 * The same seed gives the same ids, so an operation can be run again with the same effect. Each `subject` has a sequence of
 * its own. Uses the SFC32 generator.
 */
export function idSequence(seed: Seed = randomSeed(), subject = ''): () => string {
  let [a, b, c, counter] = seed;
  const next = (): number => {
    const output = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return output >>> 0;
  };
  for (let at = 0; at < subject.length; at++, next()) c ^= subject.charCodeAt(at);
  for (let round = 0; round < 12; round++) next();
  return () => `id-${hexOfWord(next())}${hexOfWord(next())}`;
}

/** Eight random hexadecimal digits, for what is no part of a model. */
export const shortId = (): string => hexOfWord(randomSeed()[0]);
