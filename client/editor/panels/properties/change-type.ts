import { homeFolderType, quote, Refusal } from '@archloom/core/model';
import {
  ChangeElementType,
  ChangeRelationshipType,
  GetDetails,
  operation,
  type Details,
  type OperationData,
} from '@archloom/core/protocol';
import { confirmEdit } from '../../dialogs/confirm-edit';
import type { Editor } from '../../editor';

const BECOME_ASSOCIATIONS =
  'ArchiMate does not allow some of its relationships for the new type. They become associations.';

/** What a change back to the present type would not bring back. */
function lossesOf(details: Details, newType: string): string[] {
  const { kind, type, specialization, accessType = 'write', directed, strength, folder } = details;
  const isRefiled = kind === 'element' && homeFolderType({ kind, type }) !== homeFolderType({ kind, type: newType });
  return [
    specialization && `its specialization ${quote(specialization)}`,
    accessType !== 'write' && 'its access type',
    directed && 'its direction',
    strength && `its strength ${quote(strength)}`,
    isRefiled && folder.includes('/') && `its place in the folder ${quote(folder)}`,
  ].flatMap((loss) => loss || []);
}

/** Changes a concept's type: at once if nothing is lost by that, and otherwise when the person has seen what is. */
export async function changeType(editor: Editor, id: string, type: string): Promise<void> {
  // The panel may not yet show what was typed just before.
  const details = await editor.ask(GetDetails, { id });
  if (details.type === type) return;
  const isElement = details.kind === 'element';
  const change = (invalidRelationships?: 'association'): OperationData =>
    isElement
      ? operation(ChangeElementType, { changes: [{ elementId: id, type }], invalidRelationships })
      : operation(ChangeRelationshipType, { changes: [{ relationshipId: id, type }] });
  const losses = lossesOf(details, type);
  const notes = losses.length > 0 ? [`It loses ${new Intl.ListFormat('en').format(losses)}.`] : [];
  const confirm = (edit: OperationData, ...more: string[]): Promise<void> =>
    confirmEdit(editor, edit, { title: 'Change the type?', label: 'Change type', note: [...notes, ...more].join(' ') });
  try {
    await (losses.length > 0 ? confirm(change()) : editor.submit([change()]));
  } catch (error) {
    if (!(isElement && error instanceof Refusal && error.code === 'ILLEGAL_RELATIONSHIP')) throw error;
    await confirm(change('association'), BECOME_ASSOCIATIONS);
  }
}
