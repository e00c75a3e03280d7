import { bandsOf, strayingOf, type Bands } from './bands';
import type { Cells } from './board';
import type { Item } from './problem';

/** The view gets this many free cells on every side. */
const MARGIN = 2;

/** Who sits in which cell, while containers stay as they are and figures change places within them. */
export class SeatingPlan {
  /** The items that the trial has moved. */
  readonly movers: number[] = [];
  count = 0;
  /** How many rows further from their bands that has brought them: 0 or less. */
  straying = 0;
  /** How many cells further from the middle of their container it has brought those on islands. */
  spreading = 0;

  /** The innermost item in each cell. */
  private readonly map: Int32Array;
  private readonly width: number;
  private readonly bands: Bands;
  /** How far each mover has gone. */
  private readonly shifts: number[] = [];

  constructor(
    private readonly items: readonly Item[],
    readonly cells: Cells,
    private readonly onIsland: readonly boolean[],
  ) {
    for (let side = 0; side < 4; side++) cells[side]! += side < 2 ? -MARGIN : MARGIN;
    this.width = cells[2]! - cells[0]! + 1;
    this.map = new Int32Array(this.width * (cells[3]! - cells[1]! + 1));
    items.forEach((_, item) => this.paint(item, item));
    this.bands = bandsOf(items, cells);
  }

  /**
   * Moves a figure on trial, and those in its way into the cells that it leaves. False, with nothing moved, if one is
   * too large for that, or if they would stray further from their bands.
   */
  exchange(item: number, dx: number, dy: number): boolean {
    const { cells, items } = this;
    const { parent } = items[item]!;
    const left = cells[4 * item]! + dx;
    const top = cells[4 * item + 1]! + dy;
    const right = cells[4 * item + 2]! + dx;
    const bottom = cells[4 * item + 3]! + dy;
    const p = 4 * parent;
    if (left < cells[p]! || top < cells[p + 1]! || right > cells[p + 2]! || bottom > cells[p + 3]!) return false;
    this.count = this.straying = this.spreading = 0;
    this.add(item, dx, dy);
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) {
        const other = this.map[this.placeOf(column, row)]!;
        if (other === parent || other === item) continue;
        const o = 4 * other;
        const isSingle = cells[o] === cells[o + 2] && cells[o + 1] === cells[o + 3];
        if (!isSingle || items[other]!.parent !== parent || items[other]!.children.length > 0) return false;
        // Reflected in the point halfway between the two places, the cells that it takes are those that it leaves.
        this.add(other, left + right - dx - 2 * column, top + bottom - dy - 2 * row);
      }
    if (this.straying > 0) return false;
    this.shift(1);
    return true;
  }

  accept(): void {
    const { movers, count, items } = this;
    this.shift(-1);
    for (let at = 0; at < count; at++) this.paint(movers[at]!, items[movers[at]!]!.parent);
    this.shift(1);
    for (let at = 0; at < count; at++) this.paint(movers[at]!, movers[at]!);
  }

  reject(): void {
    this.shift(-1);
  }

  private add(item: number, dx: number, dy: number): void {
    this.movers[this.count] = item;
    this.shifts[2 * this.count] = dx;
    this.shifts[2 * this.count++ + 1] = dy;
    this.straying += strayingOf(this.bands, this.cells, item, dy);
    if (!this.onIsland[item]) return;
    const x = this.offCentre(item, 0);
    const y = this.offCentre(item, 1);
    this.spreading += Math.max(Math.abs(x + dx), Math.abs(y + dy)) - Math.max(Math.abs(x), Math.abs(y));
  }

  private offCentre(item: number, axis: number): number {
    const { cells } = this;
    const around = 4 * this.items[item]!.parent + axis;
    return (cells[4 * item + axis]! + cells[4 * item + 2 + axis]! - cells[around]! - cells[around + 2]!) >> 1;
  }

  private shift(sign: number): void {
    for (let at = 0; at < this.count; at++)
      for (let side = 0; side < 4; side++)
        this.cells[4 * this.movers[at]! + side]! += Math.imul(sign, this.shifts[2 * at + (side & 1)]!);
  }

  private placeOf(column: number, row: number): number {
    return (row - this.cells[1]!) * this.width + column - this.cells[0]!;
  }

  private paint(item: number, value: number): void {
    const { cells } = this;
    for (let row = cells[4 * item + 1]!; row <= cells[4 * item + 3]!; row++)
      for (let column = cells[4 * item]!; column <= cells[4 * item + 2]!; column++)
        this.map[this.placeOf(column, row)] = value;
  }
}
