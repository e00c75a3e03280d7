import { GLSPClientContribution, GLSPDiagramMenus } from '@eclipse-glsp/theia-integration';
import { MAIN_MENU_BAR, MenuContribution, URI } from '@theia/core';
import {
  ApplicationShell,
  FrontendApplicationContribution,
  OpenHandler,
  ServiceConnectionProvider,
  UndoRedoHandler,
  WidgetFactory,
  type NavigatableWidgetOptions,
} from '@theia/core/lib/browser';
import { ContainerModule } from '@theia/core/shared/inversify';
import { LOCATOR_PATH, ServerLocator } from '../protocol';
import { EditorOpener, PRIORITY } from './editor-opener';
import { EDITOR_ID, EditorWidget } from './editor-widget';
import {
  ClientContribution,
  ClientContributionFactory,
  McpRegistration,
  ServerConnections,
} from './server-connections';

export default new ContainerModule((bind, _unbind, isBound) => {
  bind(ServerLocator).toDynamicValue(({ container }) => ServiceConnectionProvider.createProxy(container, LOCATOR_PATH));
  bind(ClientContribution).toSelf();
  bind(ClientContributionFactory).toAutoFactory(ClientContribution);
  bind(McpRegistration).toSelf().inSingletonScope();
  bind(ServerConnections).toSelf().inSingletonScope();
  bind(FrontendApplicationContribution).toService(ServerConnections);

  // GLSP's Diagram menu acts on GLSP's own widgets. Unless another extension has some, it would do nothing.
  bind<MenuContribution>(MenuContribution).toConstantValue({
    registerMenus(menus) {
      if (!isBound(GLSPClientContribution)) menus.unregisterMenuAction(GLSPDiagramMenus.DIAGRAM.at(-1)!, MAIN_MENU_BAR);
    },
  });

  bind(EditorWidget).toSelf();
  bind(EditorOpener).toSelf().inSingletonScope();
  bind(OpenHandler).toService(EditorOpener);
  bind<WidgetFactory>(WidgetFactory).toDynamicValue(({ container }) => ({
    id: EDITOR_ID,
    createWidget({ uri }: NavigatableWidgetOptions) {
      const [file, connections] = [new URI(uri), container.get(ServerConnections)];
      return container.get(EditorWidget).open(file, connections.linkTo(file), connections.reviews);
    },
  }));
  bind<UndoRedoHandler<EditorWidget>>(UndoRedoHandler).toDynamicValue(({ container }) => ({
    priority: PRIORITY,
    select() {
      const { activeWidget } = container.get(ApplicationShell);
      return activeWidget instanceof EditorWidget ? activeWidget : undefined;
    },
    undo: ({ link }) => void link.travel('undo'),
    redo: ({ link }) => void link.travel('redo'),
  }));
});
