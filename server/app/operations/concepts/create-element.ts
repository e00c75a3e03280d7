import { ELEMENT_TYPE_NAMES } from '@archloom/core/language';
import { describe, nameKey, parseName, Refusal, search, type ElementRecord, type Model } from '@archloom/core/model';
import { CreateElement, GetOrCreateElement, SearchAndCreate, type ParamsOf } from '@archloom/core/protocol';
import { handle, type Edit } from '../handler';
import { folderFor } from '../model/folders';
import { textFields } from '../text-fields';
import { specializationField } from './specializations';

type NewElement = ParamsOf<typeof GetOrCreateElement>;

export function junctionField(
  type: string,
  junctionType: 'and' | 'or' | undefined,
): Pick<ElementRecord, 'junctionType'> {
  if (junctionType === undefined) return {};
  if (type !== 'Junction')
    throw new Refusal('INVALID_ARGUMENT', 'Only a Junction has a junctionType.', 'Leave out "junctionType".');
  return { junctionType: junctionType === 'or' ? 'or' : undefined };
}

/** An element with this type and name, ignoring case and spacing. Junctions and unnamed elements have no twins. */
export function twinOf(
  model: Model,
  { type: spelling, name }: Pick<NewElement, 'type' | 'name'>,
): ElementRecord | undefined {
  const type = parseName(ELEMENT_TYPE_NAMES, spelling);
  return type === 'Junction' || name.trim() === ''
    ? undefined
    : model.lookup('name', nameKey(type, name), 'element')[0];
}

/** Where an agent says that it found an element is kept in its properties. */
function withSource(params: NewElement): NewElement {
  if (!params.source) return params;
  const added = Object.entries(params.source).map(([key, value]): [string, string] => [`mcp.source.${key}`, value]);
  return { ...params, properties: { ...params.properties, ...Object.fromEntries(added) } };
}

export function addElement(edit: Edit, params: NewElement): ElementRecord {
  const shape = { kind: 'element', type: parseName(ELEMENT_TYPE_NAMES, params.type) } as const;
  return edit.model.add({
    kind: shape.kind,
    type: shape.type,
    id: edit.newId(),
    parent: folderFor(edit, shape, params.folderId),
    ...textFields(withSource(params)),
    ...specializationField(edit, shape.type, params.specialization),
    ...junctionField(shape.type, params.junctionType),
  });
}

export const createElementHandlers = [
  handle(CreateElement, (edit, params) => {
    const twin = !params.force && twinOf(edit.model, params);
    if (!twin) return { id: addElement(edit, params).id };
    throw new Refusal(
      'DUPLICATE',
      `${describe(edit.model, twin)} already exists, as ${twin.id}.`,
      'Use that element, or get-or-create-element; set force to make a second one.',
      { ids: [twin.id] },
    );
  }),

  handle(GetOrCreateElement, (edit, params) => {
    const twin = twinOf(edit.model, params);
    return twin ? { id: twin.id, reused: true } : { id: addElement(edit, params).id };
  }),

  handle(SearchAndCreate, (edit, params) => {
    const wanted = params.type && parseName(ELEMENT_TYPE_NAMES, params.type);
    const element = {
      type: params.createType,
      name: params.createName,
      documentation: params.createDocumentation,
      properties: params.createProperties,
      folderId: params.createFolderId,
      source: params.createSource,
    };
    const matches = search(edit.model, 'element', params.query).filter(({ type }) => !wanted || type === wanted);
    const found = matches[0] ?? twinOf(edit.model, element);
    return found
      ? { id: found.id, ids: matches.slice(1, 10).map(({ id }) => id), reused: true }
      : { id: addElement(edit, element).id };
  }),
];
