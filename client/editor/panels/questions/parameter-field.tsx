import { CONCEPT_TYPE_NAMES, typeLabel, VIEWPOINTS } from '@archloom/core/language';
import { GetDetails, isRequired, type QuestionParameter } from '@archloom/core/protocol';
import { Crosshair } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useAnswer, useEditor, useEditorState } from '../../hooks';
import { Field, IconButton } from '../../ui/controls';
import { TextInput } from '../properties/inputs';
import { inWords } from './words';

/** What was typed or, with an `id`, the name of what was taken from the editor. */
export interface Entry {
  readonly text: string;
  readonly id?: string;
}

const SUGGESTIONS: Partial<Record<QuestionParameter['type'], readonly string[]>> = {
  type: CONCEPT_TYPE_NAMES.names.map(typeLabel),
  viewpoint: VIEWPOINTS.map(({ name }) => name),
};

export function ParameterField(props: {
  name: string;
  parameter: QuestionParameter;
  entry: Entry | undefined;
  onChange: (entry: Entry) => void;
}): ReactNode {
  const { name, parameter, entry, onChange } = props;
  const editor = useEditor();
  const isView = parameter.type === 'view';
  const canTake = isView || parameter.type === 'resource';
  const current = useEditorState(({ picked, selection, viewId }) => (isView ? viewId : (picked[0] ?? selection[0])));
  const suggestions = parameter.choices ?? SUGGESTIONS[parameter.type];

  async function take(id: string): Promise<void> {
    const details = await editor.attempt(() => editor.ask(GetDetails, { id }));
    if (details) onChange({ text: details.label, id: details.id });
  }

  // It starts from the selection but does not follow it, because the answer's rows change the selection.
  useEffect(() => {
    if (!entry && current && isRequired(parameter) && (name === 'focus' || name === 'view')) void take(current);
  }, [entry, current]);

  // What was taken may be renamed or deleted while its answer is shown.
  const { result: taken, error: isGone } = useAnswer(GetDetails, entry?.id ? { id: entry.id } : undefined);
  useEffect(() => {
    if (taken && taken.id === entry?.id && taken.label !== entry.text) onChange({ text: taken.label, id: taken.id });
  }, [taken]);

  return (
    <>
      <Field label={inWords(name)}>
        {(id) => (
          <div className="parameter">
            <TextInput
              id={id}
              value={entry?.text ?? ''}
              placeholder={String(
                parameter.default ?? (parameter.optional ? 'Any' : canTake ? 'Select it, or type its name' : ''),
              )}
              list={suggestions && `${id}-list`}
              isLocal
              onCommit={(text) => onChange({ text: text.trim() })}
            />
            {suggestions && (
              <datalist id={`${id}-list`}>
                {suggestions.map((suggestion) => (
                  <option key={suggestion} value={suggestion} />
                ))}
              </datalist>
            )}
            {canTake && (
              <IconButton
                icon={Crosshair}
                label={`Use the ${isView ? 'open view' : 'selection'} as ${inWords(name).toLowerCase()}`}
                disabled={!current}
                onClick={() => void take(current!)}
              />
            )}
          </div>
        )}
      </Field>
      {isGone && <p className="warning-text">“{entry?.text}” is no longer in the model.</p>}
    </>
  );
}
