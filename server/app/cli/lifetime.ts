import path from 'node:path';
import type { ArchloomServer } from '../http/archloom-server';
import { stopServer } from './start-server';
import { tell } from './terminal';

/** Keeps the process up through any one request's fault, until a signal. Returns the function that ends it cleanly. */
export function runUntilStopped(server: () => ArchloomServer | undefined): () => void {
  let stopping: Promise<void> | undefined;
  const finish = async (): Promise<void> => {
    const running = server();
    if (running) await stopServer(running);
    for (const { file, document, editing } of running?.workspace.models ?? [])
      if (document.dirty || editing.pending.size > 0)
        tell(`The unsaved work on ${path.basename(file)} is kept until it is reopened.`);
  };
  const stop = (): void => void (stopping ??= finish().finally(() => process.exit()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  process.on('uncaughtException', (error) => console.error(error));
  return stop;
}
