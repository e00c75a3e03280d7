import { ListPending } from '@archloom/core/protocol';
import { serve } from './served';

export const create = (name) => ['create-element', { type: 'Node', name }];

/** A server with this approval mode, an agent, and a person who reviews. */
export async function gated(approval) {
  const served = await serve({ approval });
  const person = await served.connectPerson();
  const cards = async () => (await person.ask(ListPending)).changes;
  return { ...served, person, cards };
}
