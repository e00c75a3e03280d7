import {
  describe,
  Draft,
  invert,
  isDrawn,
  plural,
  quote,
  type Change,
  type Model,
  type ModelRecord,
  type Patch,
  type RecordKind,
} from '@archloom/core/model';
import type { Card, CardRow, CardSummary } from '@archloom/core/protocol';
import { fieldChanges } from './field-changes';
import { fieldName, overwrites, recordChangeWords } from './field-words';

/** Most weighty first. */
const NOUNS: Readonly<Record<RecordKind, string>> = {
  model: 'model',
  folder: 'folder',
  view: 'view',
  element: 'element',
  relationship: 'relationship',
  profile: 'specialization',
  image: 'image',
  figure: 'figure',
  connection: 'connection',
};
const KINDS = Object.keys(NOUNS) as RecordKind[];
const VERBS = { remove: 'Remove', change: 'Change', add: 'Add' } as const;
const ACTIONS = Object.keys(VERBS) as CardRow['action'][];

const actionOf = ({ before, after }: Change): CardRow['action'] => (!after ? 'remove' : !before ? 'add' : 'change');
const recordOf = ({ before, after }: Change): ModelRecord => (after ?? before)!;
const rankOf = (change: Change): number =>
  ACTIONS.indexOf(actionOf(change)) * KINDS.length + KINDS.indexOf(recordOf(change).kind);

function joinWords(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} and ${words.at(-1)}` : words.join('');
}

/** Says what changes, if that is the same one or two things in every record. */
function changeVerb(changes: Patch): string {
  const names = new Set<string>();
  for (const { before, after } of changes) {
    for (const change of fieldChanges(before!, after!))
      if (change.field !== 'order') names.add(change.field === 'parent' ? '' : fieldName(change));
    if (names.size > 2 || isDrawn(after)) return VERBS.change;
  }
  if (names.size === 0 || names.has('')) return names.size === 1 ? 'Move' : VERBS.change;
  return `Change the ${joinWords([...names])} of`;
}

export function isDestructive(patch: Patch): boolean {
  return patch.some(
    ({ before, after }) =>
      before && (!after || fieldChanges(before, after).some((change) => overwrites(after, change))),
  );
}

/** The views whose figures or lines the patch changes. */
export function viewsOf(patch: Patch): string[] {
  const views = new Set<string>();
  for (const change of patch) {
    const record = recordOf(change);
    if (isDrawn(record)) views.add(record.view);
  }
  return [...views];
}

/** One patch is summed up for its step or card, and again for the reply. A large one is summed up ahead. */
const headlines = new WeakMap<Patch, string>();
const summaries = new WeakMap<Patch, CardSummary>();

/** Words a patch. `context` only supplies the names of records that the patch refers to and does not touch. */
export class PatchWords {
  private earlier?: Model;
  private later?: Model;

  constructor(
    private readonly patch: Patch,
    private readonly context: Model,
  ) {}

  row(change: Change): CardRow {
    const { id, before, after } = change;
    const action = actionOf(change);
    const what = before && after ? `: ${recordChangeWords(this.before, this.after, before, after)}` : '';
    return { action, id, text: `${VERBS[action]} ${this.subject(change)}${what}` };
  }

  /** Removals first. */
  sorted(changes: Patch = this.patch): Change[] {
    return changes.toSorted((a, b) => rankOf(a) - rankOf(b));
  }

  /** The whole patch in a sentence. */
  headline(): string {
    let headline = headlines.get(this.patch);
    if (!headline) headlines.set(this.patch, (headline = this.summarize()));
    return headline;
  }

  summary(): CardSummary {
    const { patch } = this;
    let summary = summaries.get(patch);
    if (summary) return summary;
    const count = (action: CardRow['action']): number => patch.filter((change) => actionOf(change) === action).length;
    summary = {
      summary: this.headline(),
      destructive: isDestructive(patch),
      counts: { removed: count('remove'), changed: count('change'), added: count('add') },
      viewIds: viewsOf(patch),
    };
    summaries.set(patch, summary);
    return summary;
  }

  propertyGroups(): string[] {
    const counts = new Map<string, number>();
    for (const { before, after } of this.patch) {
      for (const change of before && after ? fieldChanges(before, after) : []) {
        if (change.field !== 'properties' || change.key === undefined) continue;
        const [verb, preposition] = !change.after
          ? ['Remove', 'from']
          : !change.before
            ? ['Add', 'to']
            : ['Change', 'on'];
        const group = `${verb} property ${quote(change.key)} ${preposition}`;
        counts.set(group, (counts.get(group) ?? 0) + 1);
      }
    }
    return [...counts]
      .filter(([, count]) => count > 1)
      .sort(([, a], [, b]) => b - a)
      .map(([group, count]) => `${group} ${plural(count, 'object')}`);
  }

  private get before(): Model {
    return (this.earlier ??= this.contextWith(invert(this.patch)));
  }

  private get after(): Model {
    return (this.later ??= this.contextWith(this.patch));
  }

  /** The context is mostly in one of the two states already. */
  private contextWith(patch: Patch): Model {
    const { context } = this;
    const lacking = patch.filter(({ id, after }) => context.get(id) !== after);
    return lacking.length > 0 ? new Draft(context, lacking) : context;
  }

  private summarize(): string {
    const { patch } = this;
    if (patch.length === 1) return `${this.row(patch[0]!).text}.`;
    return `${this.sentence(ACTIONS.map((action) => patch.filter((change) => actionOf(change) === action)))}.`;
  }

  private sentence(groups: readonly Patch[]): string {
    const clauses = groups.filter((changes) => changes.length > 0).map((changes) => this.clause(changes));
    const joined = clauses.map((clause, at) => (at === 0 ? clause : clause[0]!.toLowerCase() + clause.slice(1)));
    return joined.join('; ') || 'Change nothing';
  }

  private subject({ before, after }: Change): string {
    const model = before ? this.before : this.after;
    const record = before ?? after!;
    return describe(model, record) + (isDrawn(record) ? this.onView(model, record.view) : '');
  }

  /** Names the weightiest record if it is the only one of its kind, and counts the rest. */
  private clause(changes: Patch): string {
    const byKind = KINDS.map((kind) => changes.filter((change) => recordOf(change).kind === kind)).filter(
      (group) => group.length > 0,
    );
    const parts = byKind.map((group, at) =>
      at === 0 && group.length === 1 ? this.subject(group[0]!) : plural(group.length, NOUNS[recordOf(group[0]!).kind]),
    );
    const action = actionOf(changes[0]!);
    return `${action === 'change' ? changeVerb(changes) : VERBS[action]} ${joinWords(parts)}${byKind[0]!.length > 1 ? this.onOneView(changes) : ''}`;
  }

  /** Where the records are, if all are drawn on one view. */
  private onOneView(changes: Patch): string {
    const [viewId, other] = changes.every((change) => isDrawn(recordOf(change))) ? viewsOf(changes) : [];
    return viewId && !other ? this.onView(changes[0]!.before ? this.before : this.after, viewId) : '';
  }

  private onView(model: Model, viewId: string): string {
    return ` on view ${quote(model.get(viewId)?.name)}`;
  }
}

export function cardOf(patch: Patch, context: Model, rowLimit = Infinity): Card {
  const words = new PatchWords(patch, context);
  return {
    ...words.summary(),
    groups: words.propertyGroups(),
    rows: words
      .sorted()
      .slice(0, rowLimit)
      .map((change) => words.row(change)),
  };
}
