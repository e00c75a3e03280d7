import { ChevronRight, X } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import type { StoredText } from '../../typing';
import { Field, IconButton } from '../../ui/controls';
import { useTyping } from '../../use-typing';

/** Stands in a field for the values of several things that are not the same. */
export const MIXED = 'Differs';

/** In milliseconds: how long a text that was sent stays in its field if no new value comes to replace it. */
const READ_BACK_TIME = 1000;

const byLabel = (label = 'The text'): StoredText => ({ title: label });

interface TextProps extends Pick<
  ComponentProps<'input'>,
  'id' | 'aria-label' | 'placeholder' | 'list' | 'type' | 'min' | 'max' | 'autoFocus' | 'disabled'
> {
  readonly value: string;
  readonly rows?: number;
  /** For text that is not for the model, and so is no unsaved work. */
  readonly isLocal?: boolean;
  /** Without it, the text goes by the field's label. */
  readonly stored?: StoredText;
  readonly onFocus?: () => void;
  readonly onCommit: (value: string) => unknown;
}

/**
 * Sends its text on Enter or when it is left, also by being removed, and only if something was typed. Until then nobody
 * else's edit replaces what is being typed.
 */
export function TextInput({ value, rows, isLocal, stored, onCommit, ...rest }: TextProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const dropping = useRef<number>(undefined);
  const typing = useTyping(!value && rest.placeholder === MIXED ? undefined : value, {
    ...(stored ?? byLabel(rest['aria-label'])),
    hasLines: !!rows,
    isLocal,
    write: onCommit,
  });
  /** The texts that were sent while the draft stood. The echo of any but the last is out of date. */
  const sent = useRef<(string | undefined)[]>([]);
  function drop(): void {
    if (typing.isUnderWay()) return;
    sent.current = [];
    setDraft(undefined);
  }
  useEffect(() => void (sent.current.slice(0, -1).includes(value) || drop()), [value]);
  // Another number of rows may take another element, which would end the typing.
  const shownRows = useRef(rows);
  if (!typing.isUnderWay()) shownRows.current = rows;

  function commit(): void {
    const sending = typing.send();
    if (!sending) return;
    sent.current.push(draft);
    clearTimeout(dropping.current);
    // A refusal leaves the value as it was, and so does text that is stored as it, such as a name in another case.
    void sending.then((outcome) => (outcome ? (dropping.current = window.setTimeout(drop, READ_BACK_TIME)) : drop()));
  }

  function onKeyDown({ key, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): void {
    if (key === 'Enter' && !nativeEvent.isComposing && (!shownRows.current || ctrlKey || metaKey)) commit();
    if (key !== 'Escape') return;
    typing.giveUp();
    setDraft(undefined);
  }

  const common = {
    value: draft ?? value,
    dir: 'auto',
    'data-unsent': (draft !== undefined && draft !== value) || undefined,
    onBlur: commit,
    onKeyDown,
    onChange({ target: { value: typed } }: { target: { value: string } }): void {
      typing.type(typed, draft ?? value);
      setDraft(typed);
    },
  };
  return shownRows.current ? (
    <textarea rows={shownRows.current} {...rest} {...common} />
  ) : (
    <input {...rest} {...common} />
  );
}

export function TextField({ label, ...rest }: TextProps & { label: string }): ReactNode {
  return (
    <Field label={label} wide={!!rest.rows}>
      {(id) => <TextInput id={id} stored={byLabel(label)} {...rest} />}
    </Field>
  );
}

/** Without a value it stands for several that differ. It is then empty already, so a button clears them. */
export function SpecializationField(props: {
  value?: string;
  choices: readonly string[];
  stored?: StoredText;
  onCommit: TextProps['onCommit'];
}): ReactNode {
  const { value, choices, stored = byLabel('The specialization'), onCommit } = props;
  const list = useId();
  return (
    <Field label="Specialization">
      {(id) => (
        <span className="with-buttons">
          <TextInput
            id={id}
            placeholder={value === undefined ? MIXED : 'None'}
            list={list}
            value={value ?? ''}
            stored={stored}
            onCommit={onCommit}
          />
          {value === undefined && (
            <IconButton icon={X} label="Remove the specialization from all" onClick={() => void onCommit('')} />
          )}
          <Suggestions id={list} texts={choices} />
        </span>
      )}
    </Field>
  );
}

export function Suggestions({ id, texts }: { id: string; texts: readonly string[] }): ReactNode {
  return (
    <datalist id={id}>
      {texts.map((text) => (
        <option key={text} value={text} />
      ))}
    </datalist>
  );
}

export type Choices<T> = readonly (readonly [value: T, label: string])[];

export function SelectField<T>(props: {
  label: string;
  value: T;
  choices: Choices<T>;
  /** Shown for a value that is none of the choices. */
  unlisted?: string;
  onChange: (value: T) => unknown;
}): ReactNode {
  const { label, value, choices, unlisted = typeof value === 'string' ? value : '', onChange } = props;
  const chosen = choices.findIndex(([choice]) => choice === value);
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} value={chosen} onChange={({ target }) => void onChange(choices[Number(target.value)]![0])}>
          {chosen < 0 && (
            <option value={-1} disabled>
              {unlisted}
            </option>
          )}
          {choices.map(([, text], at) => (
            <option key={at} value={at}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Kept while the editor is open, so that a section stays as it was left when the selection changes. */
const toggled = new Map<string, boolean>();

export function Section(props: {
  title: string;
  icon?: ReactNode;
  count?: number;
  startsOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  const { title, icon, count, startsOpen = true, children } = props;
  const [open, setOpen] = useState(toggled.get(title) ?? startsOpen);
  return (
    <section className="section" aria-label={title}>
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(toggled.set(title, !open).get(title)!)}>
          <ChevronRight />
          {icon}
          {title}
          {!!count && <span className="muted">{count.toLocaleString('en')}</span>}
        </button>
      </h3>
      {open && children}
    </section>
  );
}
