import { Refusal } from '@archloom/core/model';
import { GlspSession, trusting, type SessionOptions } from '@archloom/core/session';
import {
  BaseJsonrpcGLSPClient,
  createWebSocketConnection,
  GLSPClient,
  type InitializeResult,
} from '@eclipse-glsp/server';
import { wrapWebSocket } from '@eclipse-glsp/server/node';
import { once } from 'node:events';
import WebSocket from 'ws';
import type { ServerNote } from '../workspace/disk/running-servers';

/** One GLSP session on a running server, as a person's editor would have it. */
export class GlspConnection extends GlspSession {
  private constructor(
    private readonly socket: WebSocket,
    client: GLSPClient,
  ) {
    super(client);
  }

  static toServer({ glspUrl, certificate }: ServerNote): Promise<GlspConnection> {
    return GlspConnection.connect(glspUrl, { socketOptions: trusting(certificate) });
  }

  static async connect(
    url: string,
    { parameters, socketOptions, ...options }: SessionOptions & { parameters?: object; socketOptions?: object } = {},
  ): Promise<GlspConnection> {
    const socket = new WebSocket(url, socketOptions);
    await once(socket, 'open').catch((error: Error) => {
      throw new Refusal(
        'NOT_FOUND',
        `No Archloom server answers at ${new URL(url).host} (${error.message}).`,
        'Start one with "archloom serve".',
      );
    });
    const client = new BaseJsonrpcGLSPClient({
      id: 'archloom',
      connectionProvider: createWebSocketConnection(wrapWebSocket(socket)),
    });
    await client.start();
    await client.initializeServer({
      applicationId: 'archloom',
      protocolVersion: GLSPClient.protocolVersion,
      ...parameters,
    });
    return new GlspConnection(socket, client).start(options);
  }

  get initializeResult(): InitializeResult {
    return this.client.initializeResult!;
  }

  close(): void {
    void this.client.stop().finally(() => this.socket.close());
  }
}
