import { ELEMENT_TYPES, LAYER_LABELS, layerOf, LAYERS, typeLabel, VIEWPOINTS } from '@archloom/core/language';
import { holdsContent } from '@archloom/core/model';
import {
  operation,
  UpdateElement,
  UpdateRelationship,
  UpdateView,
  type Details,
  type OperationData,
  type ParamsOf,
} from '@archloom/core/protocol';
import { MANHATTAN_ROUTER } from '@archloom/core/scene';
import type { ReactNode } from 'react';
import { useEditor } from '../../hooks';
import { storedText } from '../../typing';
import { Field } from '../../ui/controls';
import { changeType } from './change-type';
import { SelectField, SpecializationField, TextField } from './inputs';
import { updateOperation } from './update-operation';

type Props = { details: Details };

const VIEWPOINT_CHOICES = [['', 'None'] as const, ...VIEWPOINTS.map(({ id, name }) => [id, name] as const)];
const ACCESS = [
  ['write', 'Write'],
  ['read', 'Read'],
  ['readwrite', 'Read and write'],
  ['access', 'Unspecified'],
] as const;

function Specialization({ details, update }: Props & { update: (specialization: string) => OperationData }): ReactNode {
  const editor = useEditor();
  return (
    <SpecializationField
      choices={details.specializations}
      value={details.specialization ?? ''}
      stored={storedText(editor, details, 'specialization', (now) => now.specialization ?? '')}
      onCommit={(name) => editor.edit(update(name.trim()))}
    />
  );
}

export function ElementTypeOptions(): ReactNode {
  return LAYERS.map((layer) => (
    <optgroup key={layer} label={LAYER_LABELS[layer]}>
      {ELEMENT_TYPES.filter((one) => layerOf(one) === layer && one !== 'Junction').map((one) => (
        <option key={one} value={one}>
          {typeLabel(one)}
        </option>
      ))}
    </optgroup>
  ));
}

function ElementFields({ details }: Props): ReactNode {
  const editor = useEditor();
  const { id, type, junctionType } = details;
  if (type === 'Junction') {
    return (
      <SelectField<'and' | 'or'>
        label="Junction"
        value={junctionType === 'or' ? 'or' : 'and'}
        choices={
          [
            ['and', 'And'],
            ['or', 'Or'],
          ] as const
        }
        onChange={(junctionType) => editor.edit(operation(UpdateElement, { id, junctionType }))}
      />
    );
  }
  return (
    <>
      <Field label="Type">
        {(field) => (
          <select
            id={field}
            value={type}
            onChange={({ target }) => void editor.attempt(() => changeType(editor, id, target.value))}
          >
            <ElementTypeOptions />
            {!ELEMENT_TYPES.some((one) => one === type) && <option>{type}</option>}
          </select>
        )}
      </Field>
      <Specialization details={details} update={(specialization) => operation(UpdateElement, { id, specialization })} />
    </>
  );
}

function RelationshipFields({ details }: Props): ReactNode {
  const editor = useEditor();
  const { id, type, legalTypes = [], accessType, directed = false, strength = '' } = details;
  const update = (change: Omit<ParamsOf<typeof UpdateRelationship>, 'id'>): OperationData =>
    operation(UpdateRelationship, { id, ...change });
  return (
    <>
      <SelectField
        label="Type"
        value={type}
        choices={legalTypes.map((one) => [one, typeLabel(one)] as const)}
        unlisted={`${typeLabel(type)} (not allowed)`}
        onChange={(type) => editor.attempt(() => changeType(editor, id, type))}
      />
      {type === 'AccessRelationship' && (
        <SelectField
          label="Access"
          value={accessType}
          choices={ACCESS}
          onChange={(accessType) => editor.edit(update({ accessType }))}
        />
      )}
      {type === 'AssociationRelationship' && (
        <SelectField
          label="Direction"
          value={directed}
          choices={[
            [false, 'None'],
            [true, 'Directed'],
          ]}
          onChange={(associationDirected) => editor.edit(update({ associationDirected }))}
        />
      )}
      {type === 'InfluenceRelationship' && (
        <TextField
          label="Strength"
          placeholder="Such as + or --"
          value={strength}
          stored={storedText(editor, details, 'strength', (now) => now.strength ?? '')}
          onCommit={(influenceStrength) => editor.edit(update({ influenceStrength }))}
        />
      )}
      <Specialization details={details} update={(specialization) => update({ specialization })} />
    </>
  );
}

function ViewFields({ details: { id: viewId, type, viewpoint = '', connectionRouterType } }: Props): ReactNode {
  const editor = useEditor();
  return (
    <>
      {type === 'ArchimateDiagramModel' && (
        <SelectField
          label="Viewpoint"
          value={viewpoint}
          choices={VIEWPOINT_CHOICES}
          onChange={(viewpoint) => editor.edit(operation(UpdateView, { viewId, viewpoint }))}
        />
      )}
      <SelectField<'manual' | 'manhattan'>
        label="Lines"
        value={connectionRouterType === MANHATTAN_ROUTER ? 'manhattan' : 'manual'}
        choices={
          [
            ['manual', 'As drawn'],
            ['manhattan', 'Manhattan'],
          ] as const
        }
        onChange={(connectionRouterType) => editor.edit(operation(UpdateView, { viewId, connectionRouterType }))}
      />
    </>
  );
}

export function MainFields({ details }: Props): ReactNode {
  const editor = useEditor();
  const { kind, type, name, documentation } = details;
  if (details.isLegend) return <p className="muted">This legend lists the types on its view.</p>;
  const isText = holdsContent(type);
  return (
    <div className="fields">
      <TextField
        label={isText ? 'Text' : 'Name'}
        rows={isText ? 4 : name.includes('\n') ? 2 : undefined}
        value={name}
        stored={storedText(editor, details, isText ? 'text' : 'name', (now) => now.name)}
        onCommit={(name) => editor.edit(updateOperation(details, { name }))}
      />
      {kind === 'element' && <ElementFields details={details} />}
      {kind === 'relationship' && <RelationshipFields details={details} />}
      {kind === 'view' && <ViewFields details={details} />}
      {!isText && (
        <TextField
          label={kind === 'model' ? 'Purpose' : 'Documentation'}
          rows={3}
          value={documentation}
          stored={storedText(
            editor,
            details,
            kind === 'model' ? 'purpose' : 'documentation',
            (now) => now.documentation,
          )}
          onCommit={(documentation) => editor.edit(updateOperation(details, { documentation }))}
        />
      )}
    </div>
  );
}
