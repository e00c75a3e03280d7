import { ACCESS_TYPES } from '@archloom/core/language';
import {
  expectRecord,
  folderPath,
  isConcept,
  isDrawn,
  labelOf,
  legalRelationships,
  linkOf,
  propertyOf,
  shownType,
  specializationOf,
  STYLE_FIELDS,
  styleOf,
  subjectOf,
  type DrawnRecord,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import {
  GetAppearances,
  GetDetails,
  GetSharedDetails,
  GetStyles,
  ListElementsAmong,
  ListSpecializations,
  type Appearance,
  type Details,
  type RelatedRow,
  type SharedDetails,
} from '@archloom/core/protocol';
import { isLegend, styleShows } from '@archloom/core/scene';
import { appearancesOf } from '../../analysis/usage';
import { nestedFigureOf } from '../nested-figure';
import { listed } from './listed';
import { answer } from './request';

const RELATIONSHIPS_SHOWN = 200;

function drawnFor(model: Model, record: ModelRecord): DrawnRecord[] {
  if (isConcept(record)) return appearancesOf(model, record);
  return isDrawn(record) ? [record] : model.lookup('referencedView', record.id, 'figure');
}

function byView(model: Model, drawn: readonly DrawnRecord[]): Appearance[] {
  const views = new Map<string, Appearance & { drawnIds: string[] }>();
  for (const { id, view } of drawn) {
    if (!views.has(view)) views.set(view, { viewId: view, name: model.get(view)?.name ?? '', drawnIds: [] });
    views.get(view)!.drawnIds.push(id);
  }
  return [...views.values()].sort((a, b) => a.name.localeCompare(b.name));
}

function ownFields(model: Model, record: ModelRecord): Partial<Details> {
  if (record.kind === 'element') return { junctionType: record.junctionType };
  if (record.kind === 'view') return { viewpoint: record.viewpoint, connectionRouterType: record.connectionRouterType };
  if (record.kind !== 'relationship') return {};
  const link = linkOf(model, record);
  return {
    legalTypes: link && legalRelationships(model, link),
    ends: link && [listed(model, link.source), listed(model, link.target)],
    accessType: ACCESS_TYPES[record.accessType ?? 0],
    directed: record.directed,
    strength: record.strength,
  };
}

const specializationsFor = (model: Model, type: string): string[] =>
  model.all('profile').flatMap(({ conceptType, name }) => (conceptType === type && name) || []);

function sharedDetails(model: Model, records: readonly ModelRecord[]): SharedDetails {
  const shared = <T>(read: (record: ModelRecord) => T): T | undefined => {
    const first = records[0] && read(records[0]);
    return records.every((record) => read(record) === first) ? first : undefined;
  };
  const keys = new Set(records.flatMap(({ properties = [] }) => properties.flatMap(({ key }) => key || [])));
  const type = shared((record) => (isConcept(record) && record.type !== 'Junction' ? record.type : undefined));
  return {
    subjects: records.map(({ id, kind }) => ({ id, kind })),
    properties: [...keys].map((key) => ({ key, value: shared((record) => propertyOf(record, key)) })),
    specialization: type
      ? { name: shared((record) => specializationOf(model, record)), choices: specializationsFor(model, type) }
      : undefined,
  };
}

function detailsOf(model: Model, record: ModelRecord): Details {
  const { type } = listed(model, record);
  const links = model.links(record.id, 'relationship');
  const relationships = links.slice(0, RELATIONSHIPS_SHOWN).map((link): RelatedRow => {
    const outgoing = link.source === record.id;
    const other = model.find(outgoing ? link.target : link.source);
    return { ...listed(model, link), outgoing, other: other && listed(model, other) };
  });
  return {
    ...listed(model, record),
    ...ownFields(model, record),
    name: labelOf(model, record),
    isLegend: isLegend(record),
    documentation: record.documentation ?? '',
    properties: (record.properties ?? []).map(({ key, value }) => ({ key, value })),
    folder: folderPath(model, model.find(record.parent) ?? record),
    specialization: specializationOf(model, record) || undefined,
    specializations: specializationsFor(model, type),
    relationships,
    relationshipCount: links.length,
    appearances: isDrawn(record) ? [] : byView(model, drawnFor(model, record)),
  };
}

export const detailResponders = [
  answer(GetDetails, ({ state: { model } }, { id }) => detailsOf(model, subjectOf(model, expectRecord(model, id)))),

  answer(GetSharedDetails, ({ state: { model } }, { ids }) =>
    sharedDetails(model, [...new Set(ids.flatMap((id) => model.find(id) ?? []).map((one) => subjectOf(model, one)))]),
  ),

  answer(ListSpecializations, ({ state: { model } }) =>
    model.all('profile').map(({ id, name = '', conceptType = '', imagePath }) => ({
      id,
      name,
      conceptType,
      imageId: imagePath,
      uses: model.count('profile', id),
    })),
  ),

  answer(ListElementsAmong, ({ state: { model } }, { ids }) => ids.filter((id) => model.find(id, 'element'))),

  answer(GetAppearances, ({ state: { model } }, { ids }) =>
    byView(
      model,
      ids.flatMap((id) => model.find(id) ?? []).flatMap((record) => drawnFor(model, record)),
    ).map((one) => ({ ...one, nestedIds: one.drawnIds.flatMap((id) => nestedFigureOf(model, id) ?? []) })),
  ),

  answer(GetStyles, ({ state: { model } }, { ids }) =>
    ids
      .flatMap((id) => model.find(id, 'figure', 'connection') ?? [])
      .map((record) => ({
        id: record.id,
        kind: record.kind,
        style: styleOf(record, shownType(model, record)),
        fields: STYLE_FIELDS.filter((field) => styleShows(record, field)),
      })),
  ),
];
