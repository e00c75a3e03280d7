import type { Token } from './csharp';
import { lineUsing } from './type-names';

const CONTEXT = 40;
/** What may end the type of a declaration. A type follows the words that are left out. */
const AFTER_TYPE =
  /(?:(?<![\p{L}\p{N}_])(?!(?:new|is|as|not|and|or|case|operator|stackalloc|inherits|implements|layout|model)\s)[\p{L}\p{N}_]+\s|[^=]>|[\]?])\s*$/u;
const ENDS_DECLARATION = /^\s*(?:[;=,(){]|in\b)/;
const IS_ASSIGNED = /^\s*=(?![=>])/;

/** What the names of a C# file may stand for, each by where it is written. */
export class NameRoles {
  /** The first line on which each stands where a type could. */
  private readonly heads = new Map<string, number>();
  /** The first line on which each is another thing's member. */
  private readonly members = new Map<string, number>();
  /** Those that the file gives to a member, a parameter or a variable. */
  private readonly values = new Set<string>();
  private readonly sureUses = new Map<string, number | undefined>();

  /** `code` holds no comments and no literals. */
  constructor(private readonly code: string) {}

  /** `parts` are those of a dotted name, and `role` is that of the first, where the reader knows it. */
  add([head = '', ...rest]: readonly string[], token: Token, role?: 'type' | 'member' | 'constant'): void {
    const note = (lines: Map<string, number>, name: string): unknown => lines.has(name) || lines.set(name, token.line);
    for (const name of rest) note(this.members, name);
    if (role === 'constant' && rest.length === 0) return;
    const before = this.code.slice(Math.max(0, token.start - CONTEXT), token.start);
    const after = role || rest.length > 0 ? '' : this.code.slice(token.end, token.end + CONTEXT);
    const isLabel = /^\s*:(?!:)/.test(after) && /[({,]\s*$/.test(before);
    if (ENDS_DECLARATION.test(after) && AFTER_TYPE.test(before)) this.values.add(head);
    else if (role === 'member' || isLabel || IS_ASSIGNED.test(after)) note(this.members, head);
    else {
      note(this.heads, head);
      if (token.isBracketed) note(this.heads, `${head}Attribute`);
    }
  }

  /** Where the file first may name a type by its short name. If it has a value of that name too, only a sure use counts. */
  lineOfType(type: string): number | undefined {
    if (!this.values.has(type) || !this.heads.has(type)) return this.heads.get(type);
    if (!this.sureUses.has(type))
      this.sureUses.set(type, lineUsing(this.code, [this.code], { type, takes: () => true, isMembersOnly: false }));
    return this.sureUses.get(type);
  }

  isOnlyValue(name: string): boolean {
    return this.values.has(name) && !this.lineOfType(name);
  }

  lineOfMember(name: string): number | undefined {
    return this.members.get(name);
  }

  /** Where it first names something alone that it does not declare, such as a member that `using static` brings in. */
  lineOfFreeName(name: string): number | undefined {
    return this.values.has(name) ? undefined : this.heads.get(name);
  }
}
