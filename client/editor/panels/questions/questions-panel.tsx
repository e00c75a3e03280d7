import { isRequired, ListQuestions, type QuestionListing } from '@archloom/core/protocol';
import type { ReactNode } from 'react';
import { useAnswer, useEditor, useEditorState } from '../../hooks';
import type { Asking } from '../../state';
import { Field } from '../../ui/controls';
import { AnswerList } from './answer-list';
import { ParameterField } from './parameter-field';
import { inWords } from './words';

const STAGES = ['project', 'analysis', 'quality', 'views', 'enrichment', 'orientation', 'resolution', 'discovery'];

function Choices({ questions }: { questions: readonly QuestionListing[] }): ReactNode {
  const groups = [
    ...STAGES.map((stage) => [inWords(stage), questions.filter((one) => one.stage === stage && !one.refused)] as const),
    ['Not for this model', questions.filter(({ refused }) => refused)] as const,
  ];
  return groups.map(
    ([label, members]) =>
      members.length > 0 && (
        <optgroup key={label} label={label}>
          {members.map(({ name }) => (
            <option key={name} value={name}>
              {inWords(name)}
            </option>
          ))}
        </optgroup>
      ),
  );
}

export function QuestionsPanel(): ReactNode {
  const editor = useEditor();
  const { model, asking } = useEditorState(({ model, asking }) => ({ model, asking }));
  const { name, entries } = asking;
  const { result: questions, error } = useAnswer(ListQuestions, model ? {} : undefined);

  const change = (part: Partial<Asking>): void => editor.set({ asking: { ...editor.state.asking, ...part } });

  if (error) return <p className="block error-text">{error}</p>;
  if (!questions) return <p className="block muted">Reading the model…</p>;
  const question = questions.find((one) => one.name === name) ?? questions[0]!;
  const parameters = Object.entries(question.parameters).filter(
    ([key, { type }]) => type !== 'model' || key !== 'model',
  );
  const given = parameters.flatMap(([key]) =>
    entries[key]?.text ? [[key, entries[key].id ?? entries[key].text] as const] : [],
  );
  const isComplete = parameters.every(([key, parameter]) => !isRequired(parameter) || entries[key]?.text);
  return (
    <div className="questions">
      <div className="block">
        <Field label="Question">
          {(id) => (
            <select
              id={id}
              value={question.name}
              onChange={({ target }) => change({ name: target.value, entries: { focus: entries.focus } })}
            >
              <Choices questions={questions} />
            </select>
          )}
        </Field>
        <p className="muted">{question.summary}.</p>
        {!question.refused &&
          parameters.map(([key, parameter]) => (
            <ParameterField
              key={`${question.name} ${key}`}
              name={key}
              parameter={parameter}
              entry={entries[key]}
              onChange={(entry) => change({ entries: { ...editor.state.asking.entries, [key]: entry } })}
            />
          ))}
      </div>
      {question.refused ? (
        <div className="block">
          <p>{question.refused}</p>
          {question.alternatives?.map((other) => (
            <button key={other} type="button" className="button" onClick={() => change({ name: other })}>
              Ask “{inWords(other)}”
            </button>
          ))}
        </div>
      ) : (
        isComplete && (
          <AnswerList
            key={JSON.stringify([question.name, given])}
            name={question.name}
            parameters={Object.fromEntries(given)}
            title={[inWords(question.name), ...given.slice(0, 1).map(([key]) => entries[key]!.text)].join(': ')}
          />
        )
      )}
    </div>
  );
}
