import { relationshipTypeInfo } from '@archloom/core/language';
import { plural } from '@archloom/core/model';
import { GetDetails, type Details, type Listed } from '@archloom/core/protocol';
import { ArrowLeft, ArrowRight, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAnswer, useEditor, useEditorState } from '../../hooks';
import { nameOfType, TypeIcon } from '../../ui/type-icon';
import { Appearance } from './appearance';
import { Editable } from './editable';
import { Section } from './inputs';
import { MainFields } from './main-fields';
import { PropertyTable } from './property-table';
import { SharedFields } from './shared-fields';

const KINDS: Partial<Record<Listed['kind'], string>> = { model: 'Model', folder: 'Folder' };

function Related({ details: { relationships, relationshipCount, ends } }: { details: Details }): ReactNode {
  const editor = useEditor();
  const go = (id: string): void => {
    const { drawing } = editor.canvas;
    const isHere = [...drawing.figures.values(), ...drawing.lines.values()].some(({ conceptId }) => conceptId === id);
    if (isHere) void editor.reveal([id]);
    else editor.navigation.showInTree(id);
  };
  const link = ({ id, type, label }: Listed): ReactNode => (
    <button type="button" className="row" title={`${label}\n${nameOfType(type)}`} onClick={() => go(id)}>
      <TypeIcon type={type} />
      <span className="row-label">{label}</span>
    </button>
  );
  return (
    <ul>
      {ends?.map((end, at) => (
        <li key={at} className="related">
          <span className="row muted">{at === 0 ? 'Source' : 'Target'}</span>
          {link(end)}
        </li>
      ))}
      {relationships.map(({ id, type, label, outgoing, other }) => (
        <li key={id} className="related">
          <button
            type="button"
            className="row muted"
            title={`${label}\nThe source ${relationshipTypeInfo(type)?.verb ?? 'leads to'} the target`}
            onClick={() => go(id)}
          >
            {outgoing ? (
              <ArrowRight role="img" aria-label="Outgoing" />
            ) : (
              <ArrowLeft role="img" aria-label="Incoming" />
            )}
            <span className="row-label">{nameOfType(type)}</span>
          </button>
          {other && link(other)}
        </li>
      ))}
      {relationshipCount > relationships.length && (
        <li className="row muted">and {relationshipCount - relationships.length} more</li>
      )}
      {relationshipCount === 0 && !ends && <li className="row muted">None</li>}
    </ul>
  );
}

function Views({ details: { id, appearances } }: { details: Details }): ReactNode {
  const editor = useEditor();
  return (
    <ul>
      {appearances.map(({ viewId, name }) => (
        <li key={viewId}>
          <button type="button" className="row" onClick={() => void editor.reveal([id], viewId)}>
            <TypeIcon type="ArchimateDiagramModel" />
            <span className="row-label">{name || '(view)'}</span>
          </button>
        </li>
      ))}
      {appearances.length === 0 && <li className="row muted">None</li>}
    </ul>
  );
}

export function PropertiesPanel(): ReactNode {
  const { ids, drawn, fallback } = useEditorState((state) => ({
    ids: state.picked.length > 0 ? state.picked : state.selection,
    drawn: state.picked.length === 0 && state.selection.length > 0,
    fallback: state.viewId ?? state.overview?.rootId,
  }));
  const id = ids.length > 1 ? undefined : (ids[0] ?? fallback);
  const { result: details } = useAnswer(GetDetails, id === undefined ? undefined : { id });
  const isConcept = details?.kind === 'element' || details?.kind === 'relationship';
  const locked = (children: ReactNode): ReactNode => <Editable>{children}</Editable>;
  return (
    <>
      {ids.length > 1 && (
        <div className="subject">
          <Layers />
          <h2>{plural(ids.length, 'item')}</h2>
        </div>
      )}
      {ids.length > 1 && locked(<SharedFields key={ids.join()} ids={ids} />)}
      {details && (
        <div key={details.id}>
          <div className="subject">
            <TypeIcon type={details.type} kind={details.kind} />
            <h2>{KINDS[details.kind] ?? nameOfType(details.type)}</h2>
            {(isConcept || details.kind === 'view') && (
              <span className="path" title={details.folder}>
                {details.folder}
              </span>
            )}
          </div>
          {locked(<MainFields details={details} />)}
          <Section title="Properties" count={details.properties.length}>
            {locked(<PropertyTable details={details} />)}
          </Section>
          {isConcept && (
            <Section title="Relationships" count={details.relationshipCount}>
              <Related details={details} />
            </Section>
          )}
          {(isConcept || details.appearances.length > 0) && (
            <Section title={isConcept ? 'Shown on' : 'Linked from'} count={details.appearances.length}>
              <Views details={details} />
            </Section>
          )}
        </div>
      )}
      {drawn && <Section title="Appearance">{locked(<Appearance ids={ids} />)}</Section>}
    </>
  );
}
