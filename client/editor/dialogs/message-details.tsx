import type { Editor } from '../editor';
import { Dialog } from '../ui/dialog';

/** Shows the details of a message from the server, which has one on each line. */
export function showDetails(editor: Editor, details: string): void {
  editor.set({
    dialog: (
      <Dialog title="Details" size="wide">
        {details.split('\n').map((line, at) => (
          <p key={at}>{line}</p>
        ))}
      </Dialog>
    ),
  });
}
