import { DIAGRAM_TYPE } from '@archloom/core/protocol';
import {
  ActionDispatchScope,
  ComputedBoundsActionHandler,
  DiagramModule,
  OperationActionHandler,
  RequestCheckEdgeActionHandler,
  RequestModelActionHandler,
  SaveModelActionHandler,
  type ActionHandlerConstructor,
  type ClientSessionInitializer,
  type InstanceMultiBinding,
  type MultiBinding,
} from '@eclipse-glsp/server';
import type { interfaces } from 'inversify';
import { ClipboardHandler } from './clipboard-handler';
import { ArchimateDiagramConfiguration } from './diagram-configuration';
import { LenientForwarder, OutsideActionsScope } from './dispatching';
import { EdgeCheckHandler } from './edge-check-handler';
import { EditActionHandler } from './edit-action-handler';
import { EditorUpdates } from './editor-updates';
import { HistoryStack } from './history-stack';
import { LabelValidator } from './label-validator';
import { ViewValidator } from './markers';
import { AttachHandler, SaveHandler, WorkspaceStorage } from './model-storage';
import { ArchimatePalette } from './palette';
import { ProposalFeed } from './proposals';
import { RequestHandler } from './requests/request-handler';
import { SessionState, ViewGraphFactory } from './session-state';

/** The services of one GLSP session, an editor's or a headless one. */
export class ArchimateDiagramModule extends DiagramModule {
  readonly diagramType = DIAGRAM_TYPE;

  protected override configure(
    bind: interfaces.Bind,
    unbind: interfaces.Unbind,
    isBound: interfaces.IsBound,
    rebind: interfaces.Rebind,
  ): void {
    super.configure(bind, unbind, isBound, rebind);
    bind(ActionDispatchScope).to(OutsideActionsScope).inSingletonScope();
  }

  protected override configureActionHandlers(binding: InstanceMultiBinding<ActionHandlerConstructor>): void {
    super.configureActionHandlers(binding);
    binding.rebind(OperationActionHandler, EditActionHandler);
    binding.rebind(RequestModelActionHandler, AttachHandler);
    binding.rebind(SaveModelActionHandler, SaveHandler);
    binding.rebind(RequestCheckEdgeActionHandler, EdgeCheckHandler);
    binding.remove(ComputedBoundsActionHandler);
    binding.addAll(ClipboardHandler, RequestHandler);
  }

  override configureClientSessionInitializers(binding: MultiBinding<ClientSessionInitializer>): void {
    super.configureClientSessionInitializers(binding);
    binding.add(ProposalFeed);
  }

  /** Operations are registered in operations/handlers.ts, since approval also runs them when no session is open. */
  protected override configureOperationHandlers(): void {}

  protected bindModelState(): typeof SessionState {
    return SessionState;
  }

  protected bindSourceModelStorage(): typeof WorkspaceStorage {
    return WorkspaceStorage;
  }

  protected bindDiagramConfiguration(): typeof ArchimateDiagramConfiguration {
    return ArchimateDiagramConfiguration;
  }

  protected bindGModelFactory(): typeof ViewGraphFactory {
    return ViewGraphFactory;
  }

  protected override bindModelSubmissionHandler(): typeof EditorUpdates {
    return EditorUpdates;
  }

  protected override bindCommandStack(): typeof HistoryStack {
    return HistoryStack;
  }

  protected override bindClientActionForwarder(): typeof LenientForwarder {
    return LenientForwarder;
  }

  protected override bindModelValidator(): typeof ViewValidator {
    return ViewValidator;
  }

  protected override bindLabelEditValidator(): typeof LabelValidator {
    return LabelValidator;
  }

  protected override bindToolPaletteItemProvider(): typeof ArchimatePalette {
    return ArchimatePalette;
  }
}
