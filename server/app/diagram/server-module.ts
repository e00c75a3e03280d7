import { Refusal } from '@archloom/core/model';
import {
  ClientAction,
  DefaultGLSPServer,
  GLSPServerInitializer,
  GLSPServerListener,
  McpInitializeParameters,
  McpInitializeResult,
  MessageAction,
  ServerModule,
  type ActionMessage,
  type GLSPServer,
  type InitializeParameters,
  type InitializeResult,
  type MultiBinding,
} from '@eclipse-glsp/server';
import { inject, injectable, multiInject } from 'inversify';
import { ArchimateDiagramModule } from './diagram-module';
import { Endpoints } from './endpoints';

@injectable()
export class ArchimateGlspServer extends DefaultGLSPServer {
  constructor(
    @multiInject(GLSPServerListener) listeners: GLSPServerListener[],
    @multiInject(GLSPServerInitializer) initializers: GLSPServerInitializer[],
  ) {
    super(listeners, initializers);
  }

  /** Resolves when the sessions have handled all that they were sent: an action that nothing handles goes last in each queue. */
  async finishActions(): Promise<void> {
    const last = { kind: 'last' };
    ClientAction.mark(last);
    await Promise.allSettled(
      [...this.clientSessions.values()].map(({ actionDispatcher }) => actionDispatcher.dispatch(last)),
    );
  }

  /** A refusal, such as that of a save, reaches the person in its own words. */
  protected override handleProcessError(message: ActionMessage, reason: unknown): void | PromiseLike<void> {
    if (!(reason instanceof Refusal)) return super.handleProcessError(message, reason);
    this.sendToClient({
      clientId: message.clientId,
      action: MessageAction.create(`${reason.message} ${reason.correction}`, { severity: 'ERROR' }),
    });
  }
}

/** A client that asks for MCP is told of the process's one endpoint. It cannot change the persona or any other option. */
@injectable()
class McpOptIn implements GLSPServerInitializer {
  @inject(Endpoints) private readonly endpoints!: Endpoints;

  async initializeServer(
    _server: GLSPServer,
    params: InitializeParameters,
    result: InitializeResult,
  ): Promise<InitializeResult> {
    const wanted = McpInitializeParameters.getServerConfig(params);
    return wanted ? McpInitializeResult.attachServer(result, await this.endpoints.startMcp(wanted)) : result;
  }
}

/** The services of one editor connection. */
export class EditorServerModule extends ServerModule {
  constructor() {
    super();
    this.configureDiagramModule(new ArchimateDiagramModule());
  }

  protected override bindGLSPServer(): typeof ArchimateGlspServer {
    return ArchimateGlspServer;
  }

  protected override configureGLSPServerInitializers(binding: MultiBinding<GLSPServerInitializer>): void {
    binding.add(McpOptIn);
  }
}
