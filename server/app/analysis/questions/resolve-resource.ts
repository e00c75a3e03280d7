import { nearestNames } from '@archloom/core/language';
import { nameKey, quote, Refusal } from '@archloom/core/model';
import { GIVE_AN_ID } from '@archloom/core/protocol';
import { literal } from '../../formats/rdf/terms';
import type { Dataset, Description } from '../graph/dataset';
import { expandTerm } from '../graph/profiles';
import { plainSelect } from '../graph/store';
import { roleIris, select } from '../graph/template';
import { shownIri } from './present';

type Kind = 'resource' | 'view' | 'model';
type Candidate = readonly [iri: string, description: Description];

const SUGGESTIONS_READ = 200;
const CHOICES_SHOWN = 20;

const ID = '?x role:native_id $text';
const PLAIN_NAME = '?x role:label $text';
const NAME = '?x role:label ?label FILTER(STR(?label) = $text)';
const NEAR_NAME = '?x role:label ?label FILTER(CONTAINS(LCASE(STR(?label)), LCASE($text)))';

async function candidates(dataset: Dataset, where: string, text: string, limit = Infinity): Promise<Candidate[]> {
  const known = where === PLAIN_NAME && (await dataset.source.model?.labelled(text));
  if (known) return [...(await dataset.describe(known))];
  const query = await dataset.render(select('?x', `${where} FILTER(isIRI(?x))`), { text: literal(text) });
  const { rows } = await dataset.source.store.select(plainSelect(query), limit, 0);
  return [...(await dataset.describe(rows.map(({ x }) => x!.value)))];
}

/** What has the name in any case and spacing. Names are compared here, because Virtuoso's REPLACE garbles accents. */
async function namesakes(dataset: Dataset, text: string): Promise<Candidate[]> {
  const word = text.split(/\s+/).reduce((longest, next) => (next.length > longest.length ? next : longest));
  const rows = await dataset.all(select('?x ?label', `${NEAR_NAME} FILTER(isIRI(?x))`), { text: literal(word) });
  const same = rows.filter(({ label }) => nameKey('', label!.value) === nameKey('', text));
  return [...(await dataset.describe(same.map(({ x }) => x!.value)))];
}

/** A resource is an element where one fits, because views and relationships often share an element's name. */
function ofKind(dataset: Dataset, found: Candidate[], kind: Kind): Candidate[] {
  const roots = roleIris(dataset.profile, `${kind === 'resource' ? 'element' : kind}_class`);
  const wanted = dataset.classes.withSubclasses(roots);
  const fitting = found.filter(([, { classes }]) => classes.some((iri) => wanted.has(iri)));
  return fitting.length > 0 || kind !== 'resource' ? fitting : found;
}

/** The one thing that an IRI, an id or a name stands for. A name that fits several is refused with the choices. */
export async function resolveResource(dataset: Dataset, text: string, kind: Kind): Promise<string> {
  const choices = (found: Candidate[]): string[] =>
    found.slice(0, CHOICES_SHOWN).map(([iri, { type, name }]) => `${shownIri(dataset, iri)} (${type} ${quote(name)})`);
  const iri = expandTerm(text, dataset.profile.namespaces);
  if (iri && (await dataset.mentions(iri))) {
    if (ofKind(dataset, [...(await dataset.describe([iri]))], kind).length > 0) return iri;
    throw new Refusal('WRONG_KIND', `${iri} is not a ${kind}.`, `Give a ${kind}.`);
  }
  const own = await dataset.source.model?.ask('iriOf', text);
  if (own && ofKind(dataset, [...(await dataset.describe([own]))], kind).length > 0) return own;
  const hasIds = !dataset.isModel && (dataset.profile.roles.native_id?.length ?? 0) > 0;
  for (const where of [...(hasIds ? [ID] : []), dataset.isModel ? PLAIN_NAME : NAME, undefined]) {
    const found = ofKind(dataset, await (where ? candidates(dataset, where, text) : namesakes(dataset, text)), kind);
    if (found.length === 1) return found[0]![0];
    if (found.length > 1) {
      const alternatives = choices(found);
      throw new Refusal('AMBIGUOUS', `${quote(text)} fits several things.`, GIVE_AN_ID, {
        alternatives,
      });
    }
  }
  const near = ofKind(
    dataset,
    await candidates(dataset, NEAR_NAME, [...text].slice(0, 3).join(''), SUGGESTIONS_READ),
    kind,
  );
  const containing = ofKind(dataset, await candidates(dataset, NEAR_NAME, text, SUGGESTIONS_READ), kind);
  const names = (containing.length > 0 ? containing : near).map(([, { name = '' }]) => name);
  const alternatives = nearestNames(text, [...new Set(names)], 5);
  throw new Refusal(
    'NOT_FOUND',
    `There is no ${kind === 'resource' ? 'concept' : kind} with the name, id or IRI ${quote(text)}.`,
    alternatives[0] ? `Did you mean ${quote(alternatives[0])}?` : 'Look for it with resolve-concept.',
    { alternatives },
  );
}
