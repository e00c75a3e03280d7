import {
  ELEMENT_TYPES,
  LAYER_LABELS,
  layerOf,
  LAYERS,
  relationshipTypeInfo,
  typeLabel,
  viewpointAllows,
} from '@archloom/core/language';
import { quote, type Box, type Point } from '@archloom/core/model';
import { CreateEdge, GetConnectOptions, GetDetails, operation, type ConnectOption } from '@archloom/core/protocol';
import type { Item } from '../diagram/drawing';
import type { Editor } from '../editor';
import { SEPARATOR, type MenuEntry, type MenuItem } from '../ui/menu';
import { nameOfType, TypeIcon } from '../ui/type-icon';
import { createFigure } from './create';
import { typesToNewElement } from './new-element-rules';

const nameOf = ({ name, type }: Item): string => (name ? quote(name) : nameOfType(type));

export async function join(
  editor: Editor,
  source: Item,
  target: Item,
  type: string,
  relationshipId?: string,
): Promise<void> {
  const ends = { sourceElementId: source.id, targetElementId: target.id };
  const [made] =
    (await editor.edit(operation(CreateEdge, { elementTypeId: type, ...ends, args: { relationshipId } }))) ?? [];
  if (made?.id && editor.canvas.drawing.get(made.id)) editor.canvas.select([made.id]);
}

export function connectEntry(
  editor: Editor,
  from: Item,
  to: Item,
  { type, reversed, existing }: ConnectOption,
): MenuItem {
  const [source, target] = reversed ? [to, from] : [from, to];
  return {
    label: nameOfType(type) + (existing?.name ? ` ${quote(existing.name)}` : ''),
    icon: <TypeIcon type={type} />,
    hint: existing ? (existing.drawn ? 'already drawn' : 'in the model') : relationshipTypeInfo(type)?.verb,
    disabled: existing?.drawn,
    run: () => join(editor, source, target, type, existing?.id),
  };
}

/** Offers the relationships that ArchiMate allows between the two, with those that the model has first. */
export async function offerConnections(editor: Editor, source: Item, target: Item, at: Point): Promise<void> {
  const all = await editor.ask(GetConnectOptions, { sourceId: source.id, targetId: target.id });
  const [only] = all;
  if (!only)
    return editor.notify(`ArchiMate allows no relationship between ${nameOf(source)} and ${nameOf(target)}.`, 'error');
  if (!relationshipTypeInfo(only.type)) return join(editor, source, target, only.type);
  // A new relationship that equals an unnamed one would be that one.
  const options = all.filter(
    ({ existing, type, reversed }) =>
      existing ??
      !all.some((other) => other.existing?.name === '' && other.type === type && other.reversed === reversed),
  );
  const entries = (reversed: boolean): MenuItem[] =>
    options
      .filter((option) => option.reversed === reversed)
      .map((option) => connectEntry(editor, source, target, option));
  const back = entries(true);
  const label = `${nameOf(source)} → ${nameOf(target)}`;
  const reverse: MenuEntry[] = back.length > 0 ? [SEPARATOR, { label: 'The other way round', children: back }] : [];
  await editor.offer({ at, label, entries: [...entries(false), ...reverse] });
}

/** For a connector that ends on nothing: a new element there, and the relationship to it. */
export async function offerNewElement(
  editor: Editor,
  source: Item,
  place: (type: string) => Box,
  at: Point,
  only?: string,
): Promise<void> {
  if (!source.conceptId) return;
  const typesTo = typesToNewElement(await editor.ask(GetDetails, { id: source.conceptId }));
  const entryFor = (type: string): MenuItem[] => {
    const legal = typesTo(type).filter((one) => only === undefined || one === only);
    const create = (relationship: string): Promise<void> =>
      createFigure(editor, { type }, place(type), (id) =>
        operation(CreateEdge, { elementTypeId: relationship, sourceElementId: source.id, targetElementId: id }),
      );
    const children = legal.map((one) => ({
      label: typeLabel(one),
      icon: <TypeIcon type={one} />,
      run: () => create(one),
    }));
    const item = { label: typeLabel(type), icon: <TypeIcon type={type} /> };
    return legal.length === 0 ? [] : [only ? { ...item, run: () => create(only) } : { ...item, children }];
  };
  const allowed = ELEMENT_TYPES.filter((type) => viewpointAllows(editor.state.view?.viewpoint, type));
  const entries: MenuEntry[] = LAYERS.map((layer) => ({
    label: LAYER_LABELS[layer],
    children: allowed.filter((type) => layerOf(type) === layer).flatMap(entryFor),
  })).filter(({ children }) => children.length > 0);
  if (entries.length > 0) await editor.offer({ at, label: `${nameOf(source)} → a new element`, entries });
  else editor.notify(`No new element on this view can have that relationship from ${nameOf(source)}.`, 'error');
}
