const CONTEXT = 40;
const word = (words: string): string => String.raw`(?<![\p{L}\p{N}_])(?:${words.replaceAll(' ', '|')})`;
const ending = (pattern: string): RegExp => new RegExp(String.raw`(?:${pattern})\s*$`, 'u');

/** A type may follow these, in C# or in a Razor directive. */
const BEFORE_TYPE = word('new is as not and or case operator stackalloc static async inherits implements layout model');
const BEFORE_VALUE = word('return await throw else do in out ref when where select orderby by');
/** What stands before the name that is declared: its type. */
const AFTER_TYPE = ending(
  String.raw`(?<![\p{L}\p{N}_])(?!(?:${BEFORE_TYPE}|${BEFORE_VALUE})\s)[\p{L}\p{N}_]+\s|[^=]>|[\]?]`,
);
const ENDS_DECLARATION = /^\s*(?:[;=,(){]|in\b)/;

/** What stands before and after a name that is some object's member: in an initializer, and in a pattern or as an argument's. */
const OF_AN_ASSIGNMENT = [/$/, /^\s*=(?![=>])/] as const;
const OF_A_LABEL = [ending('[({,]'), /^[\w.]*\s*:(?!:)/] as const;
/** The same, where no type can stand. */
const OF_A_VALUE = [
  [ending(String.raw`[=;({}!+\-*/&|]|=>|${BEFORE_VALUE}`), /^\s*(?:[=!]=|[<>]=|[<>]\s|[-+*/%&|^]|\?[?.]|!\.)/],
  [ending(String.raw`=|=>|[-+*/&|]|${BEFORE_VALUE}`), /^\s*[;,)}]/],
  [ending(String.raw`(?<!${word('typeof default sizeof catch return')})(?<=[\p{L}\p{N}_])\(`), /^\s*(?:[,)+]|[=!]=)/],
] as const;

const AFTER_DOT = /(?<!\.)\.\s*@?$/;
const MEMBER = /^\s*(?:\.|::)\s*@?([\p{L}_][\p{L}\p{N}_]*)/u;
const IN_WORD = /[\p{L}\p{N}_]/u;

/** The first line for each way in which a name is written. */
interface Roles {
  /** The file gives the name to a member, a parameter or a variable. */
  isDeclared: boolean;
  asMember?: number;
  /** At the start of an expression or type. */
  asHead?: number;
  /** The same, alone, and where a type could stand. */
  asType?: number;
  readonly byMember: Map<string, number>;
}

/** What the names of a C# file may stand for, each by where it is written. In doubt, a name counts as a type's. */
export class NameRoles {
  private readonly known = new Map<string, Roles>();

  /** `code` holds no comments and no literals. `constants` are the places at which an enum's members are declared. */
  constructor(
    private readonly code: string,
    private readonly identifiers: ReadonlySet<string>,
    private readonly constants: ReadonlySet<number>,
  ) {}

  /** Where the file may name a type by its short name. If it has a value of that name, `type.member` counts only if the type `has` that. */
  lineOfType(type: string, has: (member: string) => boolean): number | undefined {
    const roles = this.rolesOf(type);
    if (!roles?.isDeclared) return roles?.asHead;
    return roles.asType ?? [...roles.byMember].find(([member]) => has(member))?.[1];
  }

  lineOfMember(name: string): number | undefined {
    return this.rolesOf(name)?.asMember;
  }

  /** Where it names something alone that it does not declare, such as a member that `using static` brings in. */
  lineOfFreeName(name: string): number | undefined {
    const roles = this.rolesOf(name);
    return roles?.isDeclared ? undefined : roles?.asHead;
  }

  private rolesOf(name: string): Roles | undefined {
    if (!this.identifiers.has(name)) return undefined;
    if (this.known.has(name)) return this.known.get(name);
    const { code } = this;
    const roles: Roles = { isDeclared: false, byMember: new Map() };
    for (let [at, counted, line] = [code.indexOf(name), 0, 1]; at >= 0; at = code.indexOf(name, at + 1)) {
      const end = at + name.length;
      if (IN_WORD.test(code.charAt(at - 1) + code.charAt(end)) || this.constants.has(at)) continue;
      for (; counted < at; counted++) if (code[counted] === '\n') line++;
      this.note(code.slice(Math.max(0, at - CONTEXT), at), code.slice(end, end + CONTEXT), line, roles);
    }
    // An attribute may be written without its ending.
    if (/.Attribute$/.test(name)) roles.asHead ??= this.rolesOf(name.slice(0, -'Attribute'.length))?.asHead;
    this.known.set(name, roles);
    return roles;
  }

  private note(before: string, after: string, line: number, roles: Roles): void {
    if (AFTER_DOT.test(before)) return void (roles.asMember ??= line);
    const isAt = ([left, right]: readonly [RegExp, RegExp]): boolean => right.test(after) && left.test(before);
    const member = MEMBER.exec(after)?.[1];
    if (member) {
      if (!roles.byMember.has(member)) roles.byMember.set(member, line);
      if (isAt(OF_A_LABEL)) roles.asMember ??= line;
      roles.asHead ??= line;
    } else if (isAt([AFTER_TYPE, ENDS_DECLARATION])) roles.isDeclared = true;
    else if (isAt(OF_AN_ASSIGNMENT) || isAt(OF_A_LABEL)) roles.asMember ??= line;
    else {
      roles.asHead ??= line;
      if (!roles.asType && !OF_A_VALUE.some(isAt)) roles.asType = line;
    }
  }
}
