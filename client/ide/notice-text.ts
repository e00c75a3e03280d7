/** A message may quote a model or a file's name, and an IDE's notice would make `[text](command:…)` in it a link. */
export const withoutLinks = (text: string): string => text.replaceAll('](', '] (');
