import { GetSharedDetails, operation, UpdateElement, UpdateRelationship } from '@archloom/core/protocol';
import { X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useAnswer, useEditor } from '../../hooks';
import { IconButton, onFirstClick } from '../../ui/controls';
import { MIXED, Section, SpecializationField } from './inputs';
import { PropertyInput } from './property-input';
import { updateOperation } from './update-operation';

const BLANK = { key: '', value: '' };

/** Adds a property once it has both parts, or with a key alone on Enter or when the row is left. */
function NewProperty({
  keys,
  onAdd,
}: {
  keys: readonly string[];
  onAdd: (key: string, value: string) => Promise<unknown>;
}): ReactNode {
  const [shown, show] = useState(BLANK);
  // One event may bring a field's text and end the row.
  const typed = useRef(BLANK);
  const hold = (row: typeof BLANK): void => show((typed.current = row));

  function add(): void {
    const { key, value } = typed.current;
    // A key alone must not empty the values that it has.
    if (!key || (!value && keys.includes(key))) return;
    hold(BLANK);
    void onAdd(key, value).then((outcomes) => outcomes ?? hold({ key, value: '' }));
  }

  function take(part: Partial<typeof BLANK>): void {
    hold({ ...typed.current, ...part });
    if (typed.current.value) add();
  }

  return (
    <div
      className="property"
      onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && add()}
      // The active element stays when it is the window that is left.
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget ?? document.activeElement) || add()
      }
    >
      <PropertyInput
        aria-label="New key"
        placeholder="New key"
        value={shown.key}
        onCommit={(key) => take({ key: key.trim() })}
      />
      <PropertyInput
        ofKey={shown.key}
        aria-label="New value"
        placeholder="Value for all"
        value={shown.value}
        onCommit={(value) => take({ value })}
      />
    </div>
  );
}

/** The specialization and the properties of several records. What is typed is set on all of them, as one step. */
export function SharedFields({ ids }: { ids: readonly string[] }): ReactNode {
  const editor = useEditor();
  const { result } = useAnswer(GetSharedDetails, { ids: [...ids] });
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

  return (
    <>
      {specialization && (
        <div className="fields">
          <SpecializationField choices={specialization.choices} value={specialization.name} onCommit={specialize} />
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
              <IconButton
                icon={X}
                label={`Remove property ${key} from all`}
                onClick={onFirstClick(() => set(key, null))}
              />
            </div>
          ))}
          <NewProperty keys={properties.map(({ key }) => key)} onAdd={set} />
        </div>
      </Section>
    </>
  );
}
