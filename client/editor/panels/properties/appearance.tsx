import { DEFAULT_FONT, STYLE_CHOICES, type Style, type StyleChange } from '@archloom/core/model';
import { GetStyles, type StyleSheet } from '@archloom/core/protocol';
import { defaultFill } from '@archloom/core/scene';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { pickImage } from '../../commands/files';
import { restyling } from '../../commands/style-commands';
import { useAnswer, useEditor } from '../../hooks';
import { Field, IconButton } from '../../ui/controls';
import { SelectField, TextField, type Choices } from './inputs';

type Name = keyof Style;

const inWords = (name: string): string =>
  (name[0]!.toUpperCase() + name.slice(1)).replaceAll('-', ' ').replace(/enter$/, 'entre');
const named = (choices: object): Choices<string> => Object.keys(choices).map((name) => [name, inWords(name)]);
const OPACITIES = [100, 75, 50, 25, 0].map((percent) => [Math.round(percent * 2.55), `${percent}%`] as const);

/** Each with its label, its choices and the one that holds when none is set. */
const SELECTS: readonly (readonly [Name, string, Choices<unknown>, unknown])[] = [
  [
    'figureType',
    'Figure',
    [
      ['rectangular', 'Box'],
      ['alternate', 'Shape'],
      ['tabbed', 'With a tab'],
    ],
    'rectangular',
  ],
  ['borderType', 'Border', named(STYLE_CHOICES.borderType), 'dogear'],
  [
    'lineWidth',
    'Line width',
    [
      [1, 'Normal'],
      [2, 'Medium'],
      [3, 'Heavy'],
    ],
    1,
  ],
  ['lineStyle', 'Outline', [[null, 'Usual'], ...named(STYLE_CHOICES.lineStyle)], null],
  ['opacity', 'Opacity', OPACITIES, 255],
  ['gradient', 'Gradient', named(STYLE_CHOICES.gradient), 'none'],
  ['showIcon', 'Icon', named(STYLE_CHOICES.showIcon), 'if-no-image'],
  [
    'fontName',
    'Font',
    [
      [DEFAULT_FONT.name, 'Sans serif'],
      ['Times New Roman', 'Serif'],
      ['Courier New', 'Fixed width'],
    ],
    DEFAULT_FONT.name,
  ],
  ['fontStyle', 'Font style', named(STYLE_CHOICES.fontStyle), 'normal'],
  ['textAlignment', 'Alignment', named(STYLE_CHOICES.textAlignment), 'center'],
  ['verticalTextAlignment', 'Text position', named(STYLE_CHOICES.verticalTextAlignment), 'top'],
  ['imagePosition', 'Image position', named(STYLE_CHOICES.imagePosition), 'top-right'],
  [
    'showLabel',
    'Label',
    [
      [true, 'Shown'],
      [false, 'Hidden'],
    ],
    true,
  ],
  ['labelPosition', 'Label position', named(STYLE_CHOICES.labelPosition), 'middle'],
];

function Colour(props: {
  label: string;
  value?: string;
  usual: string;
  onChange: (colour: string | null) => unknown;
}): ReactNode {
  const { label, value, usual, onChange } = props;
  // React's onChange comes with every move in the picker, and the element's own event only with the choice.
  const listen = (input: HTMLInputElement | null): void => {
    if (input) input.onchange = () => onChange(input.value);
  };
  return (
    <Field label={label}>
      {(id) => (
        <span className="colour">
          <input key={value ?? usual} id={id} ref={listen} type="color" defaultValue={value ?? usual} />
          {value && (
            <IconButton icon={RotateCcw} label={`Usual ${label.toLowerCase()}`} onClick={() => void onChange(null)} />
          )}
        </span>
      )}
    </Field>
  );
}

/** Of one or many figures and lines. A field shows the value of the first that has it. */
export function Appearance({ ids }: { ids: readonly string[] }): ReactNode {
  const editor = useEditor();
  const { result: sheets = [] } = useAnswer(GetStyles, { ids: [...ids] });
  const having = (name: Name): StyleSheet | undefined => sheets.find(({ fields }) => fields.includes(name));
  const valueOf = <K extends Name>(name: K): Style[K] => having(name)?.style[name];
  const restyle = (change: StyleChange): Promise<unknown> => editor.edit(...restyling(sheets, change));
  const type = editor.canvas.drawing.get(having('fillColor')?.id)?.type ?? '';
  const line = having('borderColor') ? 'borderColor' : 'lineColor';

  async function chooseImage(): Promise<void> {
    const add = await pickImage();
    if (add) await editor.edit(add, ...restyling(sheets, { imagePath: '$0.id' }));
  }

  return (
    sheets.length > 0 && (
      <div key={sheets.map(({ id }) => id).join()} className="fields">
        {having('fillColor') && (
          <Colour
            label="Fill colour"
            value={valueOf('fillColor')}
            usual={defaultFill(type)}
            onChange={(fillColor) => restyle({ fillColor })}
          />
        )}
        <Colour
          label="Line colour"
          value={valueOf(line)}
          usual="#5c5c5c"
          onChange={(colour) => restyle({ [line]: colour })}
        />
        <Colour
          label="Text colour"
          value={valueOf('fontColor')}
          usual="#000000"
          onChange={(fontColor) => restyle({ fontColor })}
        />
        {SELECTS.filter(([name]) => having(name) && (name !== 'imagePosition' || valueOf('imagePath'))).map(
          ([name, label, choices, usual]) => (
            <SelectField
              key={name}
              label={label}
              value={valueOf(name) ?? (name === 'figureType' && type === 'Group' ? 'tabbed' : usual)}
              choices={
                name === 'figureType'
                  ? choices.filter(([choice]) => choice !== (type.startsWith('Group') ? 'alternate' : 'tabbed'))
                  : choices
              }
              onChange={(value) => restyle({ [name]: value })}
            />
          ),
        )}
        <TextField
          label="Font size"
          type="number"
          min={1}
          max={200}
          value={String(valueOf('fontSize') ?? DEFAULT_FONT.points)}
          onCommit={(size) => restyle({ fontSize: size ? Number(size) : null })}
        />
        {having('imagePath') && (
          <Field label="Image">
            {(id) => (
              <span className="colour">
                <button id={id} type="button" className="button" onClick={() => void editor.attempt(chooseImage)}>
                  Choose…
                </button>
                {valueOf('imagePath') && (
                  <IconButton
                    icon={RotateCcw}
                    label="Remove the image"
                    onClick={() => void restyle({ imagePath: null })}
                  />
                )}
              </span>
            )}
          </Field>
        )}
        <TextField
          label="Label expression"
          rows={2}
          placeholder={'${name}\n${property:Owner}'}
          value={valueOf('labelExpression') ?? ''}
          onCommit={(labelExpression) => restyle({ labelExpression })}
        />
      </div>
    )
  );
}
