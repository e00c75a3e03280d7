import { linkOf, relationshipFault, type Model } from '@archloom/core/model';

/** Why the language forbids a relationship as it now is. Undefined if it is legal, gone or lacks an end. */
export function faultOf(model: Model, relationshipId: string): string | undefined {
  const relationship = model.find(relationshipId, 'relationship');
  const link = relationship && linkOf(model, relationship);
  return link && relationshipFault(model, relationship.type, link);
}
