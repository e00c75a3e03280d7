import { GetSharedDetails, operation, UpdateElement, UpdateRelationship } from '@archloom/core/protocol';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAnswer, useEditor } from '../../hooks';
import { IconButton } from '../../ui/controls';
import { MIXED, Section, SpecializationField } from './inputs';
import { PropertyInput } from './property-input';
import { updateOperation } from './update-operation';

/** The specialization and the properties of several records. What is typed is set on all of them, as one step. */
export function SharedFields({ ids }: { ids: readonly string[] }): ReactNode {
  const editor = useEditor();
  const { result } = useAnswer(GetSharedDetails, { ids: [...ids] });
  const [newKey, setNewKey] = useState('');
  if (!result) return undefined;
  const { subjects, properties, specialization } = result;

  const set = (key: string, value: string | null): Promise<unknown> =>
    editor.edit(...subjects.map((subject) => updateOperation(subject, { properties: { [key]: value } })));
  const specialize = (name: string): Promise<unknown> =>
    editor.edit(
      ...subjects.map(({ id, kind }) =>
        kind === 'element'
          ? operation(UpdateElement, { id, specialization: name.trim() })
          : operation(UpdateRelationship, { id, specialization: name.trim() }),
      ),
    );
  async function add(value: string): Promise<void> {
    if (!newKey) return editor.notify('Give the property a key first.', 'error');
    if (await set(newKey, value)) setNewKey('');
  }

  return (
    <>
      {specialization && (
        <div className="fields">
          <SpecializationField
            choices={specialization.choices}
            placeholder={specialization.name === undefined ? MIXED : 'None'}
            value={specialization.name ?? ''}
            onCommit={specialize}
          />
        </div>
      )}
      <Section title="Properties" count={properties.length}>
        <div className="fields">
          {properties.map(({ key, value }) => (
            <div key={key} className="property">
              <span className="row muted" title={key}>
                <span className="row-label">{key}</span>
              </span>
              <PropertyInput
                ofKey={key}
                aria-label={`Value of ${key}`}
                placeholder={value === undefined ? MIXED : 'Value'}
                rows={value?.includes('\n') ? 2 : undefined}
                value={value ?? ''}
                onCommit={(typed) => set(key, typed)}
              />
              <IconButton icon={X} label={`Remove property ${key} from all`} onClick={() => void set(key, null)} />
            </div>
          ))}
          <div className="property">
            <PropertyInput
              aria-label="New key"
              placeholder="New key"
              value={newKey}
              onCommit={(key) => setNewKey(key.trim())}
            />
            <PropertyInput ofKey={newKey} aria-label="New value" placeholder="Value for all" value="" onCommit={add} />
          </div>
        </div>
      </Section>
    </>
  );
}
