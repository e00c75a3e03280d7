import { plural } from '@archloom/core/model';
import { PlanReplacement, TEXT_PLACES, type Replacement } from '@archloom/core/protocol';
import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useAnswer, useEditor, useSettled } from '../hooks';
import { updateOperation } from '../panels/properties/update-operation';
import { Field } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { TypeIcon } from '../ui/type-icon';

type Place = (typeof TEXT_PLACES)[number];

const PLACE_LABELS = { name: 'Names and notes', documentation: 'Documentation', properties: 'Property values' };
const TYPING_PAUSE = 150;

const toggled = <T,>(list: readonly T[], item: T): T[] =>
  list.includes(item) ? list.filter((one) => one !== item) : [...list, item];

/** People press Enter to search, and that must not remove the text from the whole model. */
const ignoreEnter = (event: KeyboardEvent): void => void (event.key === 'Enter' && event.preventDefault());

function Check(props: { checked: boolean; onChange: (checked: boolean) => void; children: ReactNode }): ReactNode {
  return (
    <label className="check">
      <input
        type="checkbox"
        onKeyDown={ignoreEnter}
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      {props.children}
    </label>
  );
}

function Sample({ of: { type, kind, label, sample, change }, by }: { of: Replacement; by: string }): ReactNode {
  return (
    <>
      <TypeIcon type={type} kind={kind} />
      <span className="row-label">
        {sample.before}
        <del>{sample.found}</del>
        <ins>{by}</ins>
        {sample.after}
      </span>
      <span className="path">
        {change.name === undefined
          ? label
          : (change.documentation ?? change.propertyList) !== undefined && 'and in its other texts'}
      </span>
    </>
  );
}

export function ReplaceDialog(): ReactNode {
  const editor = useEditor();
  const [find, setFind] = useState('');
  const [replacement, setReplacement] = useState('');
  const [matchCase, setMatchCase] = useState(false);
  const [wholeWords, setWholeWords] = useState(false);
  const [places, setPlaces] = useState<Place[]>(['name']);
  const [spared, setSpared] = useState<string[]>([]);
  const wanted = useMemo(
    () => ({ find, replacement, matchCase, wholeWords, places }),
    [find, replacement, matchCase, wholeWords, places],
  );
  const shown = useSettled(wanted, TYPING_PAUSE);
  const { result, error } = useAnswer(PlanReplacement, shown.find ? shown : undefined);

  async function run(): Promise<void> {
    // The list may be a keystroke behind.
    const { replacements, more } = await editor.ask(PlanReplacement, wanted);
    const chosen = replacements.filter(({ id }) => !spared.includes(id));
    if (chosen.length === 0) throw new Error('There is nothing to replace.');
    await editor.submit(chosen.map((one) => updateOperation(one, one.change)));
    editor.notify(`Replaced in ${plural(chosen.length, 'item')}.${more ? ' There are more.' : ''}`);
  }

  return (
    <Dialog title="Find and replace" size="wide" action={{ label: 'Replace', run }}>
      <Field label="Find">
        {(id) => (
          <input
            id={id}
            required
            maxLength={1000}
            onKeyDown={ignoreEnter}
            value={find}
            onChange={({ target }) => setFind(target.value)}
          />
        )}
      </Field>
      <Field label="Replace with">
        {(id) => (
          <input
            id={id}
            maxLength={1000}
            onKeyDown={replacement ? undefined : ignoreEnter}
            value={replacement}
            onChange={({ target }) => setReplacement(target.value)}
          />
        )}
      </Field>
      <div className="checks">
        {TEXT_PLACES.map((place) => (
          <Check key={place} checked={places.includes(place)} onChange={() => setPlaces(toggled(places, place))}>
            {PLACE_LABELS[place]}
          </Check>
        ))}
        <Check checked={matchCase} onChange={setMatchCase}>
          Match case
        </Check>
        <Check checked={wholeWords} onChange={setWholeWords}>
          Whole words
        </Check>
      </div>
      <ul className="card-rows replacements" aria-label="Matches">
        {result?.replacements.map((one) => (
          <li key={one.id}>
            <Check checked={!spared.includes(one.id)} onChange={() => setSpared(toggled(spared, one.id))}>
              <Sample of={one} by={shown.replacement} />
            </Check>
          </li>
        ))}
      </ul>
      <p className="muted" role="status">
        {error ??
          (result
            ? `${result.more ? 'The first' : 'Found in'} ${plural(result.replacements.length, 'item')}.`
            : 'Searches the whole model.')}
      </p>
    </Dialog>
  );
}
