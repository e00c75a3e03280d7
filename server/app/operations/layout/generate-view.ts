import { RELATIONSHIP_TYPE_NAMES, VIEWPOINT_NAMES, viewpointAllows } from '@archloom/core/language';
import { expectRecord, parseName, plural, Refusal, type ElementRecord, type Model } from '@archloom/core/model';
import { AddNoteToView, AddToView, AutoConnectView, CreateView, GenerateView } from '@archloom/core/protocol';
import { operation, type ParamsOf } from '@archloom/core/protocol';
import { traverse } from '../../analysis/traversal';
import { handle } from '../handler';
import { checkSize, layoutView } from './layout-view';

const NOTE_WIDTH = 320;
const MARKED = { lineColor: '#c62828', deriveLineColor: false, lineWidth: 3, fontStyle: 'bold' } as const;

type Question = ParamsOf<typeof GenerateView>;

/** What was named is always shown. What was reached from the focus is shown if the viewpoint has its type. */
function answerTo(model: Model, question: Question): ElementRecord[] {
  const { elementIds = [], focusId, depth = 1, follow: direction = 'both', relationshipTypes } = question;
  const viewpoint = question.viewpoint && parseName(VIEWPOINT_NAMES, question.viewpoint);
  const allows = (type: string): boolean => viewpointAllows(viewpoint, type);
  const named = elementIds.map((id) => expectRecord(model, id, 'element'));
  if (focusId === undefined) {
    if (question.depth !== undefined || question.follow !== undefined)
      throw new Refusal('INVALID_ARGUMENT', 'depth and follow need a focus.', 'Give focusId.');
    return named.length > 0 || !viewpoint ? named : model.all('element').filter(({ type }) => allows(type));
  }
  const focus = expectRecord(model, focusId, 'element');
  const types = relationshipTypes?.map((type): string => parseName(RELATIONSHIP_TYPE_NAMES, type));
  const follows = (type: string): boolean => types?.includes(type) ?? true;
  const hops = traverse(model, focus, { depth, direction, follows, reaches: allows });
  return [focus, ...named, ...hops.flatMap(({ to }) => (to.kind === 'element' ? to : []))];
}

export const generateViewHandlers = [
  handle(GenerateView, (edit, question) => {
    const { model, run } = edit;
    const { name, viewpoint, folderId, relationshipTypes, relationshipIds, note, direction, spacing } = question;
    if (question.maxElements !== undefined)
      throw new Refusal('INVALID_ARGUMENT', 'maxElements needs an answer.', 'Give evidenceId.');
    const marked = new Set(question.markedIds?.map((id) => expectRecord(model, id, 'element')));
    const elements = new Set([...answerTo(model, question), ...marked]);
    if (elements.size === 0)
      throw new Refusal('INVALID_ARGUMENT', 'The view would be empty.', 'Give elementIds, a focusId or a viewpoint.');
    checkSize(elements.size, 0);

    const viewId = run(operation(CreateView, { name, viewpoint, folderId })).id!;
    const warnings = [...elements].flatMap((element) => {
      const style = marked.has(element) && MARKED;
      return (
        run(operation(AddToView, { viewId, elementId: element.id, x: 0, y: 0, autoSize: false, ...style })).warnings ??
        []
      );
    });
    run(operation(AutoConnectView, { viewId, relationshipTypes, relationshipIds }));
    layoutView(edit, { viewId, direction, spacing }, true);
    if (note) run(operation(AddNoteToView, { viewId, content: note, position: 'below-content', width: NOTE_WIDTH }));
    if (note) warnings.push(note);
    if (elements.size > 40) warnings.unshift(`${plural(elements.size, 'element')} are more than one view shows well.`);
    return { id: viewId, ...(warnings.length > 0 && { warnings }) };
  }),
];
