import { fork } from 'node:child_process';
import { createInterface } from 'node:readline';

export interface ServerProcess {
  readonly port: number;
  /** With the editor's credential, if the server wants one. */
  readonly glspUrl: string;
  readonly certificate?: string;
  /** Settles when the process has ended, for whatever reason. */
  readonly ended: Promise<void>;
  stop(): Promise<void>;
}

/**
 * Runs `archloom` on this process's own runtime, so no Node has to be on PATH; GLSP's launchers run `node`. The server
 * ends with this process. If it ends before it is ready, the error holds its last words.
 */
export function startServer(command: string, args: string[], log: (line: string) => void): Promise<ServerProcess> {
  const child = fork(command, args, {
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    execArgv: [],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  const stop = (): Promise<void> => {
    if (child.connected) child.disconnect();
    return ended;
  };
  let lastWords = '';
  createInterface(child.stderr!).on('line', (line) => log((lastWords = line)));
  return new Promise((resolve, reject) => {
    child.once('message', (address: Omit<ServerProcess, 'ended' | 'stop'>) => resolve({ ...address, ended, stop }));
    child.once('error', reject);
    child.once('close', () => reject(new Error(`The Archloom server did not start. ${lastWords}`)));
  });
}
