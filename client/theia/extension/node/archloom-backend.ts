import { Servers } from '@archloom/ide/node/servers';
import { WebSocketConnectionForwarder } from '@eclipse-glsp/theia-integration/lib/node';
import { BackendApplicationPath, type MessagingService } from '@theia/core/lib/node';
import express, { type Application } from '@theia/core/shared/express';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { FRAME_PATH, SOCKET_PATH } from '../protocol';

/** Theia bundles this file into the application, so `__dirname` is not the extension's. */
function builtFile(file: string): string {
  const manifest = createRequire(path.join(BackendApplicationPath, 'package.json')).resolve(
    '@archloom/theia/package.json',
  );
  return path.join(path.dirname(manifest), 'dist', file);
}

/** Runs the servers of all of Theia's windows. GLSP's own contribution runs one, before any folder is known. */
export class ArchloomBackend {
  private readonly servers = new Servers(builtFile('server/bin/archloom.js'), (line) =>
    console.info(`archloom: ${line}`),
  );
  private readonly addresses: string[] = [];

  async locate(folder: string, file?: string): Promise<string> {
    const address = await this.servers.locate(fileURLToPath(folder), file ? fileURLToPath(file) : undefined);
    if (!this.addresses.includes(address)) this.addresses.push(address);
    return String(this.addresses.indexOf(address));
  }

  serveEditor(app: Application): void {
    app.use(FRAME_PATH, express.static(builtFile('frame')));
  }

  forwardSockets(messaging: MessagingService): void {
    messaging.registerChannelHandler(`${SOCKET_PATH}/:server/:number`, ({ server }, channel) => {
      const address = this.addresses[Number(server)];
      if (!address) return channel.close();
      const socket = this.servers.socketTo(address).on('error', () => channel.close());
      new WebSocketConnectionForwarder(channel, socket);
      channel.onClose(() => socket.close());
    });
  }

  stop(): Promise<void> {
    return this.servers.stop();
  }
}
