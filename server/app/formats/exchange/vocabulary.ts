import {
  ELEMENT_TYPE_NAMES,
  RELATIONSHIP_TYPE_NAMES,
  VIEWPOINT_NAMES,
  VIEWPOINTS,
  type AccessType,
} from '@archloom/core/language';
import { OLD_TYPE_NAMES } from '../archi/old-names';
import { localName, type XmlTree } from '../xml/xml-tree';

export const NAMESPACE = 'http://www.opengroup.org/xsd/archimate/3.0/';

/** Features that keep what only exchange files hold. Archi carries features along and does not show them. */
export const KEPT = {
  prefix: 'archloom.exchange.',
  version: 'archloom.exchange.version',
  metadata: 'archloom.exchange.metadata',
  viewpoints: 'archloom.exchange.viewpoints',
  propertyDefinitions: 'archloom.exchange.propertyDefinitions',
  viewpoint: 'archloom.exchange.viewpoint',
  viewpointRef: 'archloom.exchange.viewpointRef',
  viewRefs: 'archloom.exchange.viewRefs',
  /** How far a view lay from its place in the file that was imported. */
  shift: 'archloom.exchange.shift',
  /** Of a figure whose type has none in Archi. */
  documentation: 'archloom.exchange.documentation',
} as const;

export const ACCESS_NAMES: Readonly<Record<AccessType, string>> = {
  write: 'Write',
  read: 'Read',
  access: 'Access',
  readwrite: 'ReadWrite',
};

/** Version 2.1 spells in lower case what version 3 spells in camel case. */
export function attributeOf(node: XmlTree, name: string): string | undefined {
  return (node.attributes[name] ?? node.attributes[name.toLowerCase()])?.trim();
}

/** The `xsi:type` under any prefix, or else the plain `type` of version 2.1. */
export function typeOf({ attributes }: XmlTree): string {
  const name = 'xsi:type' in attributes ? 'xsi:type' : Object.keys(attributes).find((key) => key.endsWith(':type'));
  return localName(attributes[name ?? 'type'] ?? '').trim();
}

export function conceptTypeOf(kind: 'element' | 'relationship', written: string): string | undefined {
  const current = OLD_TYPE_NAMES.get(written) ?? OLD_TYPE_NAMES.get(`${written}Relationship`) ?? written;
  return (kind === 'element' ? ELEMENT_TYPE_NAMES : RELATIONSHIP_TYPE_NAMES).find(current);
}

export function viewpointIdOf(name: string): string | undefined {
  return VIEWPOINT_NAMES.find(name.replace(/^Infrastructure/, 'Technology').replace(/ viewpoint$/i, ''));
}

export function viewpointNameOf(id: string | undefined): string | undefined {
  return VIEWPOINTS.find((viewpoint) => viewpoint.id === id)?.name ?? (id || undefined);
}
