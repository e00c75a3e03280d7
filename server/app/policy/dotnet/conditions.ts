/** True, false, or not to be known without building. */
export type Truth = boolean | undefined;

export const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);

export interface Grammar {
  readonly and: string;
  readonly or: string;
  /** Reads one comparison or name, taking its tokens off the front. */
  term(tokens: string[]): Truth;
}

/** Works out an expression of and, or, `!` and parentheses. What it cannot read is unknown. */
export function truthOf(all: readonly string[], grammar: Grammar): Truth {
  const tokens = [...all];
  const takes = (word: string): boolean => tokens[0]?.toLowerCase() === word && !!tokens.shift();
  const joined = (word: string, decisive: boolean, part: () => Truth): Truth => {
    const parts = [part()];
    while (takes(word)) parts.push(part());
    return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  };
  const either = (): Truth => joined(grammar.or, true, () => joined(grammar.and, false, single));
  const single = (): Truth => {
    if (takes('!')) {
      const inner = single();
      return inner === undefined ? undefined : !inner;
    }
    if (!takes('(')) return grammar.term(tokens);
    const inner = either();
    return takes(')') ? inner : undefined;
  };
  const truth = tokens.length > 500 ? undefined : either();
  return tokens.length === 0 ? truth : undefined;
}
