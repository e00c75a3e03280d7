import type { LucideIcon } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { useId, type ComponentProps, type MouseEvent, type ReactNode } from 'react';
import { allCommands, isEnabled, run, type CommandId } from '../commands/commands';
import { keyLabel } from '../commands/key-names';
import { useEditor, useEditorState } from '../hooks';

/** For a button in a list that shifts when it is used: the second half of a double click would hit another row's. */
export const onFirstClick =
  (act: () => unknown) =>
  ({ detail }: MouseEvent): void =>
    void (detail > 1 || act());

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className="button quiet icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

/** A command as an icon or, given a class such as `primary`, as a button with words. */
export function CommandButton(props: { id: CommandId; look?: string; detail?: string; disabled?: boolean }): ReactNode {
  const editor = useEditor();
  const command = allCommands()[props.id];
  const { label, icon: Icon, keys } = command;
  const disabled = useEditorState(() => !isEnabled(editor, command)) || props.disabled;
  const title = label + (props.detail ? `: ${props.detail}` : '') + (keys?.[0] ? ` (${keyLabel(keys[0])})` : '');
  const pressed = useEditorState(() => command.checked?.(editor));
  const common = { disabled, 'aria-pressed': pressed, title, onClick: () => run(editor, command) };
  if (props.look === undefined && Icon) return <IconButton icon={Icon} label={label} {...common} />;
  return (
    <button type="button" className={`button ${props.look}`} {...common}>
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}

/** A label beside or above the control that `children` makes with the id. */
export function Field({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: (id: string) => ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className={wide ? 'field wide' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function Segmented<T extends string>(props: {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
  disabled?: boolean;
}): ReactNode {
  const { label, value, options, onChange, disabled } = props;
  return (
    <ToggleGroup.Root type="single" className="segmented" aria-label={label} value={value} disabled={disabled}>
      {options.map(([option, text]) => (
        <ToggleGroup.Item key={option} value={option} onClick={() => onChange(option)}>
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
