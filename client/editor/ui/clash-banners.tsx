import type { ReactNode } from 'react';
import { canEdit } from '../editor';
import { useEditor, useEditorState } from '../hooks';
import type { Clash } from '../typing';
import { Banner } from './banner';

function ClashBanner({ clash: { typing, title, theirs, hasLines } }: { clash: Clash }): ReactNode {
  const editor = useEditor();
  const isEditable = useEditorState(canEdit);
  // Going to a button leaves the field, so the typed text has been sent by then.
  const button = (label: string, run: () => void): ReactNode => (
    <button type="button" className="button" disabled={!isEditable} onClick={run}>
      {label}
    </button>
  );
  const actions = (
    <span className="choices">
      {button('Keep mine', () => typing.settle())}
      {theirs === undefined
        ? button('Show the history', () => editor.showPanel('history'))
        : button('Take theirs', () => typing.settle(() => theirs))}
      {theirs && hasLines && button('Keep both', () => typing.settle((mine) => `${theirs}\n\n${mine}`))}
    </span>
  );
  return (
    <Banner tone="warning" actions={actions}>
      {title} was {theirs === '' ? 'emptied' : 'changed'} while you were typing.{' '}
      {theirs === undefined ? 'Your text replaces that of all the selected.' : theirs && 'Your text replaces theirs:'}
      {theirs && (
        <span className="their-text" dir="auto" tabIndex={0}>
          {theirs}
        </span>
      )}
    </Banner>
  );
}

/** Shows each text that typing replaces, until the person has chosen. */
export function ClashBanners(): ReactNode {
  return useEditorState(({ clashes }) => clashes).map((clash, at) => <ClashBanner key={at} clash={clash} />);
}
