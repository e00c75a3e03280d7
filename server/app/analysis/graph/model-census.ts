import { isConcept, type ModelRecord } from '@archloom/core/model';
import { hash } from 'node:crypto';
import { ModelStatements } from '../../formats/rdf/model-statements';
import type { Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { ALL_CLASSES, partOf, WHOLE_GRAPH } from './model-parts';
import { WEIGHT } from './template';
import { visitAll, type ModelSnapshot } from './model-snapshot';

export const sortOf = (record: ModelRecord): string => ('type' in record ? record.type : record.kind);

/** Equal for records with the same classes and, for relationships, the same ends present. */
function alikeKey(record: ModelRecord, statements: readonly Statement[]): string {
  let key = record.kind === 'relationship' ? `${record.source ? 's' : ''}${record.target ? 't' : ''}` : '';
  for (const statement of statements)
    if (statement[2] === 'a' && statement[1] === statements[0]![1]) key += ` ${statement[3]}`;
  return key;
}

/** How many statements the records of one sort make in one part. */
export interface Tally {
  readonly sort: string;
  readonly part: string;
  readonly isClass: boolean;
  count: number;
}

/**
 * What one pass over a model's statements learns, and each change then keeps current: their digest, and which sorts of
 * record say how much in each part. Changes may be taken in before the pass has ended.
 */
export class ModelCensus {
  /** The XOR of a hash of each record's statements, so equal graphs have equal digests however they came about. */
  private readonly bytes = Buffer.alloc(8);
  private readonly bySort = new Map<string, Record<'classes' | 'predicates', Map<string, Tally>>>();
  /** Concepts, views and the model, by what `alikeKey` says of them, with the statements of the first of each. */
  private readonly alike = new Map<string, { readonly first: readonly Statement[]; count: number }>();
  private readonly pass: Work<void>;
  /** What the pass reads, until it ends. */
  reading?: ModelSnapshot;

  constructor(start: ModelSnapshot) {
    this.reading = start;
    this.pass = this.passOver(start);
  }

  /** Does a little of the pass. False once it has ended. */
  step(): boolean {
    return !this.pass.next().done;
  }

  *digest(): Work<string> {
    while (this.step()) yield;
    return this.bytes.toString('hex');
  }

  /** Those of these parts that are not zero. */
  *tallies(parts: readonly string[] = [WHOLE_GRAPH]): Work<Tally[]> {
    while (this.step()) yield;
    const wanted = new Set(parts);
    const isWanted = ({ part, isClass }: Tally): boolean =>
      wanted.has(WHOLE_GRAPH) || wanted.has(part) || (isClass && wanted.has(ALL_CLASSES));
    return [...this.bySort.values()]
      .flatMap(({ classes, predicates }) => [...classes.values(), ...predicates.values()])
      .filter((tally) => tally.count > 0 && isWanted(tally));
  }

  /** One resource for each group of records that are alike, with their number as its `WEIGHT`. */
  *standIns(): Work<Statement[]> {
    while (this.step()) yield;
    return [...this.alike.values()].flatMap(({ first, count }, at): Statement[] => {
      const [[graph, self], standIn] = [first[0]!, `<urn:archloom:sort/${at}>`];
      const own = first.filter(([, subject]) => subject === self);
      const said = own.map(([graph, , predicate, object]): Statement => [graph, standIn, predicate, object]);
      return count > 0 ? [...said, [graph, standIn, WEIGHT, String(count)]] : [];
    });
  }

  /** Adds the statements of one record, or takes them out again. */
  take(record: ModelRecord, statements: readonly Statement[], sign: 1 | -1): void {
    if (statements.length === 0) return;
    const sort = sortOf(record);
    let own = this.bySort.get(sort);
    if (!own) this.bySort.set(sort, (own = { classes: new Map(), predicates: new Map() }));
    if (isConcept(record) || record.kind === 'view' || record.kind === 'model') {
      const key = alikeKey(record, statements);
      (this.alike.get(key) ?? this.alike.set(key, { first: statements, count: 0 }).get(key)!).count += sign;
    }
    let text = '';
    for (const statement of statements) {
      const [part, isClass] = [partOf(statement), statement[2] === 'a'];
      const tallies = isClass ? own.classes : own.predicates;
      const tally = tallies.get(part);
      if (tally) tally.count += sign;
      else tallies.set(part, { sort, part, isClass, count: sign });
      text += `${statement[0]},${statement[1]},${statement[2]},${statement[3]}\n`;
    }
    const hashed = hash('sha256', text, 'binary');
    for (let at = 0; at < this.bytes.length; at++) this.bytes[at]! ^= hashed.charCodeAt(at);
  }

  private *passOver(start: ModelSnapshot): Work<void> {
    const source = new ModelStatements(start);
    yield* visitAll(start.records(), (record) => this.take(record, source.of(record), 1));
    this.reading = undefined;
  }
}
