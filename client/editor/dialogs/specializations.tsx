import { RELATIONSHIP_TYPES, typeLabel } from '@archloom/core/language';
import { plural } from '@archloom/core/model';
import {
  CreateSpecialization,
  DeleteSpecialization,
  GetImage,
  ListSpecializations,
  operation,
  UpdateSpecialization,
  type OperationData,
  type ParamsOf,
  type SpecializationRow,
} from '@archloom/core/protocol';
import { ImageOff, ImagePlus, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { pickImage } from '../commands/files';
import { canEdit } from '../editor';
import { useAnswer, useAnswerAt, useEditor, useEditorState } from '../hooks';
import { TextInput } from '../panels/properties/inputs';
import { ElementTypeOptions } from '../panels/properties/main-fields';
import { specializationFilter, typeFilter } from '../panels/tree/tree-filters';
import { IconButton, onFirstClick } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { TypeIcon } from '../ui/type-icon';

/** Its own image, or else the icon of its type. */
export function SpecializationIcon({ row: { imageId, conceptType } }: { row: SpecializationRow }): ReactNode {
  const { result: url } = useAnswerAt(GetImage, imageId ? { imageId } : undefined, 0);
  return url ? <img className="type-icon" src={url} alt="" /> : <TypeIcon type={conceptType} />;
}

function Row({ row }: { row: SpecializationRow }): ReactNode {
  const editor = useEditor();
  const disabled = !useEditorState(canEdit);
  const [isAsking, setAsking] = useState(false);
  const { name, conceptType, imageId, uses } = row;
  // Operations go by the name, and the click that sends a new one comes before the row has it.
  const latestName = useRef(Promise.resolve(name));
  useEffect(() => void (latestName.current = Promise.resolve(name)), [name]);

  const update = async (
    change: Partial<ParamsOf<typeof UpdateSpecialization>>,
    ...first: OperationData[]
  ): Promise<unknown> =>
    editor.edit(...first, operation(UpdateSpecialization, { name: await latestName.current, conceptType, ...change }));
  const remove = async (): Promise<unknown> =>
    editor.edit(operation(DeleteSpecialization, { name: await latestName.current, conceptType, force: true }));

  function rename(newName: string): Promise<unknown> {
    const [before, done] = [latestName.current, update({ newName })];
    latestName.current = done.then((outcomes) => (outcomes ? newName : before));
    return done;
  }

  async function listUses(): Promise<void> {
    const query = `${typeFilter(conceptType)} ${specializationFilter(await latestName.current)} `;
    editor.set({ dialog: undefined, showsTree: true, query });
  }

  async function chooseImage(): Promise<void> {
    const add = await pickImage();
    if (add) await update({ imagePath: '$0.id' }, add);
  }

  return (
    <li className="specialization">
      <SpecializationIcon row={row} />
      <TextInput
        aria-label={`Name of ${name}`}
        value={name}
        disabled={disabled}
        onCommit={(typed) => (typed.trim() ? rename(typed.trim()) : undefined)}
      />
      <span className="row-label">{typeLabel(conceptType)}</span>
      <button
        type="button"
        className="button quiet"
        title="List them in the tree"
        disabled={uses === 0}
        onClick={() => void listUses()}
      >
        {plural(uses, 'use')}
      </button>
      {imageId ? (
        <IconButton
          icon={ImageOff}
          label={`Remove the image of ${name}`}
          disabled={disabled}
          onClick={() => void update({ clearImagePath: true })}
        />
      ) : (
        <IconButton
          icon={ImagePlus}
          label={`Choose an image for ${name}`}
          disabled={disabled}
          onClick={() => void editor.attempt(chooseImage)}
        />
      )}
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        disabled={disabled}
        onClick={onFirstClick(uses > 0 ? () => setAsking(true) : remove)}
      />
      {isAsking && (
        <div className="buttons">
          It is taken off {plural(uses, 'concept')}. Nothing else is deleted.
          <button type="button" className="button danger" disabled={disabled} onClick={onFirstClick(remove)}>
            Delete
          </button>
          <button type="button" className="button" autoFocus onClick={() => setAsking(false)}>
            Keep
          </button>
        </div>
      )}
    </li>
  );
}

function NewRow(): ReactNode {
  const editor = useEditor();
  const [name, setName] = useState('');
  const [conceptType, setType] = useState('ApplicationComponent');
  async function add(): Promise<void> {
    if (name.trim() && (await editor.edit(operation(CreateSpecialization, { name: name.trim(), conceptType }))))
      setName('');
  }
  return (
    <div className="specialization new">
      <TypeIcon type={conceptType} />
      <input
        aria-label="New specialization"
        placeholder="New, such as Microservice"
        autoFocus
        value={name}
        onChange={({ target }) => setName(target.value)}
        onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && void add()}
      />
      <select aria-label="Of the type" value={conceptType} onChange={({ target }) => setType(target.value)}>
        <ElementTypeOptions />
        <optgroup label="Relationships">
          {RELATIONSHIP_TYPES.map((type) => (
            <option key={type} value={type}>
              {typeLabel(type)}
            </option>
          ))}
        </optgroup>
      </select>
      <button type="button" className="button primary" disabled={!name.trim()} onClick={() => void add()}>
        Add
      </button>
    </div>
  );
}

export function SpecializationsDialog(): ReactNode {
  const { result: rows = [] } = useAnswer(ListSpecializations, {});
  return (
    <Dialog title="Specializations" size="wide">
      <p className="muted">The model’s own subtypes of ArchiMate’s types. Those of elements are also in the palette.</p>
      <div>
        <ul aria-label="Specializations">
          {rows.map((row) => (
            <Row key={row.id} row={row} />
          ))}
        </ul>
        <fieldset disabled={!useEditorState(canEdit)}>
          <NewRow />
        </fieldset>
      </div>
    </Dialog>
  );
}
