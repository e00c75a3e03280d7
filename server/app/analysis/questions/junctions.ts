import type { Bindings, Dataset } from '../graph/dataset';
import { select } from '../graph/template';
import { Neighbourhood } from './neighbourhood';
import { links } from './question';

/** SPARQL has no path that passes through junctions only, so those routes are walked first and given to the query. */

/**
 * The routes through junctions, each with the relationship that arrives at its target. It needs a line with
 * `@if(joined)`, and Virtuoso cannot compile it inside MINUS.
 */
export const routes = (relationship: string, source: string, target: string, classes?: string): string =>
  `{ SELECT DISTINCT ${relationship} ${source} ${target} WHERE { ` +
  `VALUES (${relationship} ${source} ${target}) { $joined } ${classes ? `@is(${relationship} ${classes})` : ''} } }`;

/** As `links`, but the ends are what lies beyond any junctions. */
export const joinedLinks = (relationship: string, source: string, target: string, classes: string): string => `
@if(junctions) { {
${links(relationship, source, target, classes)}
@if(junctions) MINUS { @is(${source} am:Junction) } MINUS { @is(${target} am:Junction) } }
@if(joined) UNION ${routes(relationship, source, target, classes)}
@if(junctions) }
`;

export const followsJunctions = (template: string): boolean => template.includes('$joined');

/** What a template that follows junctions is rendered with. */
export async function junctionBindings(dataset: Dataset): Promise<Bindings> {
  const rows = await dataset.all(select('?x', '@any(?x am:Junction) FILTER(isIRI(?x))'));
  const junctions = rows.map(({ x }) => x!.value);
  if (junctions.length === 0) return {};
  const around = new Neighbourhood(dataset);
  await around.reach(junctions);
  const sources = new Set(junctions.flatMap((junction) => around.linksOf(junction).map(({ source }) => source)));
  const starts = [...sources].filter((source) => around.typeOf(source) !== 'Junction');
  await around.reach(starts);
  const found = starts.flatMap((start) =>
    around.linksOf(start).filter(({ source, steps }) => source === start && steps.length > 1),
  );
  const joined = found.map(({ steps, source, target }) => `(<${steps.at(-1)!.relationship}> <${source}> <${target}>)`);
  return { junctions: '', ...(joined.length > 0 && { joined: joined.join(' ') }) };
}
