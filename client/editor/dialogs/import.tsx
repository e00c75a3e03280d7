import { LIMITS, Refusal } from '@archloom/core/model';
import { idChoice, PrepareImport, type IdChoice } from '@archloom/core/protocol';
import { base64Of, pickFiles } from '../commands/files';
import type { Editor } from '../editor';
import { Dialog } from '../ui/dialog';
import { EditPreview, Warnings } from './confirm-edit';

/** Base64 takes a third more, and the prepared operation has to travel back. */
const MOST_BYTES = LIMITS.messageBytes * 0.7;

/** The path from the folder that was picked, with that folder's name, or the name of a single file. A picked folder is not hidden. */
const pathOf = ({ webkitRelativePath, name }: File): string => webkitRelativePath.replace(/^\.+/, '_') || name;

/** Shows what the files would add and change, and imports them as one step if the person agrees. */
export async function importFiles(editor: Editor, folder: boolean): Promise<void> {
  const picked = (await pickFiles(folder ? { webkitdirectory: true } : { multiple: true })).filter(
    (file) => !/(^|\/)\./.test(pathOf(file)),
  );
  if (picked.length === 0) return;
  if (picked.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    return editor.notify(
      `The editor takes at most ${Math.floor(MOST_BYTES / 2 ** 20)} MB at once. An agent’s import tool reads larger files from disk.`,
      'error',
    );
  await offerImport(editor, picked);
}

const CHOICES: Readonly<Record<IdChoice, string>> = {
  same: 'Update the model’s objects',
  separate: 'Add them as new objects',
};

interface Choices {
  readonly ids?: IdChoice;
  readonly whole?: boolean;
}

function offerAgain(editor: Editor, picked: readonly File[], choices: Choices): void {
  editor.set({ dialog: undefined });
  void offerImport(editor, picked, choices);
}

function askAboutIds(editor: Editor, picked: readonly File[], { message, details }: Refusal): void {
  const buttons = idChoice.options
    .filter((ids) => details.alternatives?.includes(ids))
    .map((ids) => (
      <button key={ids} type="button" className="button" onClick={() => offerAgain(editor, picked, { ids })}>
        {CHOICES[ids]}
      </button>
    ));
  editor.set({
    dialog: (
      <Dialog title="Import" footer={buttons}>
        <p>{message}</p>
        <p>You see what would change before anything does.</p>
      </Dialog>
    ),
  });
}

async function offerImport(editor: Editor, picked: readonly File[], choices: Choices = {}): Promise<void> {
  const { revision } = editor.state;
  const preview = await editor.attempt(async () => {
    const files = await Promise.all(picked.map(async (file) => ({ name: pathOf(file), base64: await base64Of(file) })));
    return editor.ask(PrepareImport, { files, ...choices }).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === 'AMBIGUOUS') return askAboutIds(editor, picked, error);
      throw error;
    });
  }, 'Reading…');
  if (!preview) return;
  const { card, notices, operation, passesOver } = preview;
  const isEmpty = card.rows.length === 0;
  if (isEmpty && !passesOver) return editor.notify(['The model already holds all of that.', ...notices].join(' '));
  const takeWhole = passesOver && (
    <button type="button" className="button" onClick={() => offerAgain(editor, picked, { ...choices, whole: true })}>
      Take the whole file…
    </button>
  );
  const action = isEmpty ? undefined : { label: 'Import', run: () => editor.submit([operation]) };
  editor.set({
    dialog: (
      <Dialog title="Import" size="wide" action={action} footer={takeWhole || undefined}>
        <Warnings texts={notices} />
        {isEmpty ? (
          <p>The file has no edit that the model lacks.</p>
        ) : (
          <EditPreview edit={operation} first={card} at={revision} />
        )}
      </Dialog>
    ),
  });
}
