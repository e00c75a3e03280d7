import { useState, type ReactNode } from 'react';
import { TEXT_FIELD } from '../../commands/keyboard';
import { canEdit } from '../../editor';
import { useEditorState } from '../../hooks';

/** Disables its fields while the model cannot be edited. A break in the connection does not end the typing in one. */
export function Editable({ children }: { children: ReactNode }): ReactNode {
  const [hasCaret, setHasCaret] = useState(false);
  const enabled = useEditorState((state) => canEdit(state) || (hasCaret && state.connection === 'lost'));
  return (
    <fieldset
      disabled={!enabled}
      onFocus={({ target }) => setHasCaret(target.matches(TEXT_FIELD))}
      onBlur={({ currentTarget, relatedTarget }) => setHasCaret(currentTarget.contains(relatedTarget))}
    >
      {children}
    </fieldset>
  );
}
