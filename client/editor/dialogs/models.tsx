import { plural } from '@archloom/core/model';
import { CreateModel, ListModels } from '@archloom/core/protocol';
import { FileBox, FolderOpen, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAnswer, useEditor } from '../hooks';
import { CommandButton, Empty, Field } from '../ui/controls';
import { Dialog, fieldText } from '../ui/dialog';

const FILTERED_FROM = 8;

function ModelList(): ReactNode {
  const editor = useEditor();
  const [filter, setFilter] = useState('');
  const { result, error } = useAnswer(ListModels, {});
  if (!result) return error && <p className="error-text">{error}</p>;
  if (result.models.length === 0) return <p className="muted">The server’s folder has no model yet.</p>;
  const open = (model: string): void => {
    editor.set({ dialog: undefined });
    void editor.attempt(() => editor.navigation.open({ model }), 'Opening…').then(() => editor.canvas.focus());
  };
  return (
    <>
      {result.models.length > FILTERED_FROM && (
        <input
          type="search"
          aria-label="Filter the models"
          placeholder="Filter"
          autoFocus
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="model-list" aria-label="Models">
        {result.models
          .filter(({ path, name = '' }) => `${path} ${name}`.toLowerCase().includes(filter.toLowerCase()))
          .map(({ path, name, dirty, pending }) => (
            <li key={path}>
              <button type="button" className="row" onClick={() => open(path)}>
                <FileBox />
                <span className="row-label">{path}</span>
                <span className="muted">{name}</span>
                {dirty && <span className="tag">Unsaved</span>}
                {!!pending && <span className="tag">{plural(pending, 'change')} to review</span>}
              </button>
            </li>
          ))}
      </ul>
    </>
  );
}

export function OpenModelDialog(): ReactNode {
  return (
    <Dialog title="Open a model">
      <ModelList />
    </Dialog>
  );
}

/** The start page when no model is open, or the wanted one could not be read. */
export function ModelChooser({ failure }: { failure?: string }): ReactNode {
  const { fixedModel } = useEditor().host;
  return (
    <Empty
      icon={failure ? TriangleAlert : FolderOpen}
      title={failure ? 'The model could not be opened' : 'Open a model'}
    >
      {failure && <p role="alert">{failure}</p>}
      {!fixedModel && (
        <>
          <ModelList />
          <CommandButton id="newModel" look="primary" />
        </>
      )}
    </Empty>
  );
}

const fileNameOf = (name: string): string =>
  `${
    name
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '') || 'model'
  }.archimate`;

export function NewModelDialog(): ReactNode {
  const editor = useEditor();
  const [name, setName] = useState('');
  async function create(form: FormData): Promise<void> {
    const { path } = await editor.ask(CreateModel, {
      path: fieldText(form, 'file') || fileNameOf(name),
      name: name.trim(),
    });
    await editor.navigation.open({ model: path });
  }
  return (
    <Dialog title="New model" action={{ label: 'Create', run: create }}>
      <Field label="Name">
        {(id) => <input id={id} required value={name} onChange={({ target }) => setName(target.value)} />}
      </Field>
      <Field label="File">{(id) => <input id={id} name="file" placeholder={fileNameOf(name)} />}</Field>
    </Dialog>
  );
}
