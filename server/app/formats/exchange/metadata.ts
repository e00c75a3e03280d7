import { onOneLine, type Feature, type Property, type RootRecord } from '@archloom/core/model';
import { element, xmlSafe, type XmlDraft, type XmlTree } from '../xml/xml-tree';
import { keptText, keptXml, selfContained } from './kept-xml';
import { KEPT } from './vocabulary';

export const DUBLIN_CORE = 'http://purl.org/dc/elements/1.1/';
const TERMS = new Set(
  'title creator subject description publisher contributor date type format identifier source language relation coverage rights'.split(
    ' ',
  ),
);
const HEADING = [element('schema', {}, 'Dublin Core'), element('schemaversion', {}, '1.1')];

const termOf = ({ key = '' }: Property): string => key.replace(/^dc:/, '');
export const isDublinCore = (entry: Property): boolean => TERMS.has(termOf(entry));

/** Plain Dublin Core becomes the model's metadata entries. Anything else is kept whole, in a feature. */
export function readMetadata(model: XmlTree, metadata: XmlTree, features: Feature[]): RootRecord['metadata'] {
  const whole = selfContained(metadata, model.attributes);
  const isHeading = ({ tag, text }: XmlDraft): boolean =>
    HEADING.some((line) => line.tag === tag && line.text === onOneLine(text));
  const terms = whole.children.filter((child) => !isHeading(child));
  const entries = terms.map(({ tag, text }) => ({ key: `dc:${tag.replace(/^.*:/, '')}`, value: text }));
  const isPlain = ({ attributes, children }: XmlDraft): boolean =>
    children.length === 0 && Object.values(attributes).filter(Boolean).join() === DUBLIN_CORE;
  if (terms.every(isPlain) && entries.every(isDublinCore)) return entries.length > 0 ? { entries } : undefined;
  features.push({ name: KEPT.metadata, value: keptText(whole) });
  return undefined;
}

export function metadataElement(root: RootRecord): XmlDraft | undefined {
  const terms = (root.metadata?.entries ?? [])
    .filter(isDublinCore)
    .map((entry) => element(`dc:${termOf(entry)}`, {}, xmlSafe(entry.value ?? '')));
  const plain = terms.length > 0 ? element('metadata', { 'xmlns:dc': DUBLIN_CORE }, [...HEADING, ...terms]) : undefined;
  return keptXml(root, KEPT.metadata) ?? plain;
}
