import { DEFAULT_FONT, STYLE_CHOICES, type Style, type StyleChange } from '@archloom/core/model';
import { GetStyles, type StyleSheet } from '@archloom/core/protocol';
import { clamp, defaultFill } from '@archloom/core/scene';
import { PaintBucket, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { pickImage } from '../../commands/files';
import { restyling } from '../../commands/style-commands';
import { useAnswer, useEditor } from '../../hooks';
import { Field, IconButton } from '../../ui/controls';
import { MIXED, SelectField, TextField, type Choices } from './inputs';

type Name = keyof Style;

const inWords = (name: string): string =>
  (name[0]!.toUpperCase() + name.slice(1)).replaceAll('-', ' ').replace(/enter$/, 'entre');
const named = (choices: object): Choices<string> => Object.keys(choices).map((name) => [name, inWords(name)]);
const FONT_SIZES = [1, 200] as const;
const OPACITIES = [100, 75, 50, 25, 0].map((percent) => [Math.round((percent * 255) / 100), `${percent}%`] as const);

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
  ['dash', 'Line', [[null, 'Solid'], ...named(STYLE_CHOICES.dash)], null],
  ['sourceHead', 'Arrow at start', [[null, 'None'], ...named(STYLE_CHOICES.sourceHead)], null],
  ['targetHead', 'Arrow at end', [[null, 'None'], ...named(STYLE_CHOICES.targetHead)], null],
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

/** Groups and groupings have a tab where elements have a shape. */
const hasShape = (type: string, shape: unknown): boolean =>
  shape !== (type.startsWith('Group') ? 'alternate' : 'tabbed');

/** Images and the figures of a canvas keep their outline's colour in a field of their own. */
const outlineOf = ({ fields }: StyleSheet): 'borderColor' | 'lineColor' =>
  fields.includes('borderColor') ? 'borderColor' : 'lineColor';

const differ = (values: readonly unknown[]): boolean => new Set(values).size > 1;

function Colour(props: {
  label: string;
  /** One for each figure or line, and undefined where it has its usual one. */
  values: readonly (string | undefined)[];
  usual: string;
  onChange: (colour: string | null) => unknown;
}): ReactNode {
  const { label, values, usual, onChange } = props;
  const shown = values[0] ?? usual;
  // React's onChange comes with every move in the picker, and the element's own event only with the choice.
  const listen = (input: HTMLInputElement | null): void => {
    if (input) input.onchange = () => onChange(input.value);
  };
  return (
    <Field label={label}>
      {(id) => (
        <span className="with-buttons">
          <input key={shown} id={id} ref={listen} type="color" defaultValue={shown} />
          {values.some(Boolean) && (
            <IconButton icon={RotateCcw} label={`Usual ${label.toLowerCase()}`} onClick={() => void onChange(null)} />
          )}
          {differ(values) && (
            // The picker sends nothing when the colour that it shows is chosen.
            <IconButton
              icon={PaintBucket}
              label={`Give all this ${label.toLowerCase()}`}
              onClick={() => void onChange(shown)}
            />
          )}
        </span>
      )}
    </Field>
  );
}

/** Of one or many figures and lines. Where they differ, a field says so, and a colour is that of the first. */
export function Appearance({ ids }: { ids: readonly string[] }): ReactNode {
  const editor = useEditor();
  const { result: sheets = [] } = useAnswer(GetStyles, { ids: [...ids] });
  const having = (name: Name): StyleSheet[] => sheets.filter(({ fields }) => fields.includes(name));
  const valuesOf = <K extends Name>(name: K): Style[K][] => having(name).map(({ style }) => style[name]);
  const restyle = (change: StyleChange, some = sheets): Promise<unknown> => editor.edit(...restyling(some, change));
  const typeOf = (sheet?: StyleSheet): string => editor.canvas.drawing.get(sheet?.id)?.type ?? '';
  const hasImage = valuesOf('imagePath').some(Boolean);
  const showsImage = hasImage || sheets.some(({ id }) => editor.canvas.drawing.figures.get(id)?.look.image);
  const outlined = sheets.filter((sheet) => sheet.fields.includes(outlineOf(sheet)));
  const sizes = valuesOf('fontSize').map((size) => size ?? DEFAULT_FONT.points);
  const expressions = valuesOf('labelExpression');

  function select([name, label, choices, usual]: (typeof SELECTS)[number]): ReactNode {
    const isShape = name === 'figureType';
    const taking = (value: unknown): StyleSheet[] =>
      having(name).filter((sheet) => !isShape || hasShape(typeOf(sheet), value));
    const values = having(name).map(
      (sheet) => sheet.style[name] ?? (isShape && typeOf(sheet) === 'Group' ? 'tabbed' : usual),
    );
    const own = name === 'opacity' ? `${Math.round(Number(values[0]) / 2.55)}%` : String(values[0]);
    return (
      <SelectField
        key={name}
        label={label}
        value={differ(values) ? undefined : values[0]}
        unlisted={differ(values) ? MIXED : own}
        choices={choices.filter(([choice]) => taking(choice).length > 0)}
        onChange={(value) => restyle({ [name]: value }, taking(value))}
      />
    );
  }

  async function chooseImage(): Promise<void> {
    const add = await pickImage();
    if (add) await editor.edit(add, ...restyling(sheets, { imagePath: '$0.id' }));
  }

  return (
    sheets.length > 0 && (
      <div key={sheets.map(({ id }) => id).join()} className="fields">
        {having('fillColor').length > 0 && (
          <Colour
            label="Fill colour"
            values={valuesOf('fillColor')}
            usual={defaultFill(typeOf(having('fillColor')[0]))}
            onChange={(fillColor) => restyle({ fillColor })}
          />
        )}
        {outlined.length > 0 && (
          <Colour
            label="Line colour"
            values={outlined.map((sheet) => sheet.style[outlineOf(sheet)])}
            usual="#5c5c5c"
            onChange={(colour) =>
              editor.edit(...outlined.flatMap((sheet) => restyling([sheet], { [outlineOf(sheet)]: colour })))
            }
          />
        )}
        {having('fontColor').length > 0 && (
          <Colour
            label="Text colour"
            values={valuesOf('fontColor')}
            usual="#000000"
            onChange={(fontColor) => restyle({ fontColor })}
          />
        )}
        {SELECTS.filter(([name]) => having(name).length > 0 && (name !== 'imagePosition' || showsImage)).map(select)}
        {sizes.length > 0 && (
          <TextField
            label="Font size"
            type="number"
            min={FONT_SIZES[0]}
            max={FONT_SIZES[1]}
            placeholder={differ(sizes) ? MIXED : undefined}
            value={differ(sizes) ? '' : String(sizes[0])}
            onCommit={(size) => restyle({ fontSize: size ? clamp(Number(size), ...FONT_SIZES) : null })}
          />
        )}
        {having('imagePath').length > 0 && (
          <Field label="Image">
            {(id) => (
              <span className="with-buttons">
                <button id={id} type="button" className="button" onClick={() => void editor.attempt(chooseImage)}>
                  Choose…
                </button>
                {hasImage && (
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
        {expressions.length > 0 && (
          <TextField
            label="Label expression"
            rows={2}
            placeholder={differ(expressions) ? MIXED : '${name}\n${property:Owner}'}
            value={differ(expressions) ? '' : (expressions[0] ?? '')}
            onCommit={(labelExpression) => restyle({ labelExpression })}
          />
        )}
      </div>
    )
  );
}
