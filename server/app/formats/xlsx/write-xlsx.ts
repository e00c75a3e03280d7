import { compareNames, countUp } from '@archloom/core/basics';
import { LAYER_LABELS, layerOf, LAYERS, typeLabel } from '@archloom/core/language';
import {
  describe,
  folderChain,
  LIMITS,
  sameValue,
  specializationOf,
  type ConceptRecord,
  type Model,
  type ModelRecord,
  type Property,
  type RelationshipRecord,
} from '@archloom/core/model';
import type { Written } from '../content';
import { digestsOf } from '../digests';
import { Losses } from '../losses';
import { CONTINUED, propertyHeading } from '../tables/columns';
import { folderCell } from '../tables/folder-paths';
import { CORNER, IDS, type MatrixMark } from '../tables/matrix';
import { MODEL_TYPE } from '../tables/read-tables';
import { SETTINGS } from '../tables/settings';
import { tabulatedConcepts } from '../tables/tabulated';
import { baselineSheet } from './baseline';
import { writeWorkbook, type Sheet } from './write-workbook';

const MAX_CELL = 32_000;
/** Further keys go to the Properties sheet, where they do not make every row wider. */
const MAX_PROPERTY_COLUMNS = 500;

type Column<R> = readonly [heading: string, width: number, text: (record: R) => string | undefined];

/** A text that is too long for one cell goes on in the next column. */
function listSheet<R>(name: string, records: readonly R[], columns: readonly Column<R>[]): Sheet {
  const rows = [[], ...records.map(() => [])] as [number, string][][];
  const widths: number[] = [];
  for (const [heading, width, textOf] of columns) {
    const first = widths.length;
    let parts = 1;
    records.forEach((record, at) => {
      const text = textOf(record);
      if (!text) return;
      const pieces = text.length <= MAX_CELL ? [text] : text.match(new RegExp(`[^]{1,${MAX_CELL / 2}}`, 'gu'))!;
      parts = Math.max(parts, pieces.length);
      pieces.forEach((piece, part) => rows[at + 1]!.push([first + part, piece]));
    });
    for (let part = 0; part < parts; part++) rows[0]!.push([widths.push(width) - 1, part === 0 ? heading : CONTINUED]);
  }
  return { name, rows, widths, form: 'list' };
}

class WorkbookWriter {
  readonly losses: Losses;
  /** Properties that no column holds. */
  readonly listed: { id: string; property: Property }[] = [];
  readonly marks: MatrixMark[] = [];
  private readonly folders = new Map<string | undefined, string>();

  constructor(private readonly model: Model) {
    this.losses = new Losses(model, 'A workbook');
  }

  catalogue<R extends ConceptRecord>(name: string, concepts: R[], ends: Column<R>[] = []): Sheet {
    const { model } = this;
    const settings = [...SETTINGS].filter(([type]) => concepts.some((concept) => concept.type === type));
    return listSheet(name, concepts, [
      ['ID', 14, ({ id }) => id],
      ['Type', 24, ({ type }) => typeLabel(type)],
      ...ends.slice(0, 2),
      ['Name', 36, (concept) => concept.name],
      ['Documentation', 50, ({ documentation }) => documentation],
      ['Specialization', 16, (concept) => specializationOf(model, concept)],
      ['Folder', 24, (concept) => this.folderOf(concept)],
      ...settings.map(([type, setting]): Column<R> => [
        setting.heading,
        14,
        (concept) => (concept.type === type ? setting.text(concept) : ''),
      ]),
      ...ends.slice(2),
      ...this.propertyColumns(concepts),
    ]);
  }

  /** A column a key, and another for each repeat of it. An empty cell means no property, so an empty value is listed. */
  propertyColumns<R extends ModelRecord>(records: readonly R[]): Column<R>[] {
    const columns = new Map<string, { key: string; at: number; values: Map<R, string> }>();
    for (const record of records) {
      const repeats = new Map<string, number>();
      // Listed values are read last, so the later values of such a key are listed too.
      const listedKeys = new Set<string>();
      const positions = (record.properties ?? []).map((property) => {
        const { key = '', value } = property;
        const slot = value && !listedKeys.has(key) && `${countUp(repeats, key)} ${key}`;
        if (slot && !columns.has(slot) && columns.size < MAX_PROPERTY_COLUMNS)
          columns.set(slot, { key, at: columns.size, values: new Map() });
        const column = slot ? columns.get(slot) : undefined;
        if (column) column.values.set(record, value!);
        else {
          listedKeys.add(key);
          this.listed.push({ id: record.id, property });
        }
        return column?.at ?? MAX_PROPERTY_COLUMNS;
      });
      if (
        !sameValue(
          positions,
          positions.toSorted((a, b) => a - b),
        )
      )
        this.losses.note('the order of properties', record);
    }
    return [...columns.values()].map(({ key, values }) => [propertyHeading(key), 20, (record) => values.get(record)]);
  }

  folderOf(concept: ConceptRecord): string {
    const { folders } = this;
    return (
      folders.get(concept.parent) ?? folders.set(concept.parent, folderCell(this.model, concept)).get(concept.parent)!
    );
  }

  endName(id: string | undefined): string {
    const end = this.model.get(id!)!;
    return (end.kind === 'element' && end.name) || describe(this.model, end);
  }

  matrix(relationships: RelationshipRecord[]): Sheet {
    const byName = (ids: (string | undefined)[]): string[] => {
      const elements = [...new Set(ids)].flatMap((id) => this.model.find(id, 'element') ?? []);
      return elements
        .map(({ id, type, name = '' }) => ({ id, name, layer: LAYERS.indexOf(layerOf(type)) }))
        .sort((a, b) => a.layer - b.layer || compareNames(a.name, b.name))
        .map(({ id }) => id);
    };
    const targets = byName(relationships.map(({ target }) => target));
    if (targets.length > LIMITS.tableColumns - 2)
      this.losses.note('a matrix of so many columns, so it shows only the first', this.model.root);
    const columns = new Map(targets.slice(0, LIMITS.tableColumns - 2).map((id, at) => [id, at + 2]));
    const label = (id: string): string => this.endName(id).slice(0, 250);
    const body = byName(relationships.map(({ source }) => source)).map((source): [number, string][] => {
      const cells = new Map<number, Set<string>>();
      for (const { target = '', type } of this.model.lookup('source', source, 'relationship')) {
        const column = columns.get(target);
        if (column === undefined) continue;
        cells.set(column, (cells.get(column) ?? new Set<string>()).add(typeLabel(type)));
        this.marks.push([source, target, type]);
      }
      const inner = [...cells]
        .sort(([a], [b]) => a - b)
        .map(([column, types]): [number, string] => [column, [...types].join(', ')]);
      return [[0, label(source)], [1, source], ...inner];
    });
    const heads = [
      [CORNER, IDS, ...[...columns.keys()].map(label)],
      [IDS, '', ...columns.keys()],
    ];
    return {
      name: 'Matrix',
      form: 'matrix',
      widths: [40, 0, 13],
      rows: [...heads.map((row) => row.entries()), ...body],
    };
  }
}

/** A workbook with a catalogue sheet for each layer, the relationships as a list and as a matrix, and the model itself. */
export function writeXlsx(model: Model): Written {
  const writer = new WorkbookWriter(model);
  const { elements, relationships } = tabulatedConcepts(model, writer.losses);
  const parents = new Set([...elements, ...relationships].map(({ parent }) => parent));
  const used = new Set([...parents].flatMap((id) => folderChain(model, model.get(id!)!)));
  const isOfViews = (folder: ModelRecord): boolean => folderChain(model, folder)[0]?.folderType === 'diagrams';
  writer.losses.noteAll(
    'empty folders',
    model.all('folder').filter((folder) => !folder.folderType && !used.has(folder) && !isOfViews(folder)),
  );

  const digestOf = digestsOf(model);
  const digests = new Map([model.root, ...elements, ...relationships].map((record) => [record.id, digestOf(record)]));
  const layers = LAYERS.map(
    (layer) => [LAYER_LABELS[layer], elements.filter(({ type }) => layerOf(type) === layer)] as const,
  );
  const sheets = [
    ...layers.filter(([, members]) => members.length > 0).map(([name, members]) => writer.catalogue(name, members)),
    writer.catalogue('Relationships', relationships, [
      ['Source', 36, ({ source }) => writer.endName(source)],
      ['Target', 36, ({ target }) => writer.endName(target)],
      ['Source ID', 14, ({ source }) => source],
      ['Target ID', 14, ({ target }) => target],
    ]),
    writer.matrix(relationships),
    baselineSheet({ marks: writer.marks, digests }),
    listSheet(
      'Model',
      [model.root],
      [
        ['ID', 14, ({ id }) => id],
        ['Type', 18, () => MODEL_TYPE],
        ['Name', 36, ({ name }) => name],
        ['Documentation', 80, ({ documentation }) => documentation],
        ...writer.propertyColumns([model.root]),
      ],
    ),
  ];
  const properties = listSheet('Properties', writer.listed, [
    ['ID', 38, ({ id }) => id],
    ['Key', 30, ({ property }) => property.key],
    ['Value', 40, ({ property }) => property.value],
  ]);
  return {
    data: writeWorkbook(writer.listed.length > 0 ? [...sheets, properties] : sheets),
    losses: writer.losses.sentences(),
  };
}
