import { Refusal } from '@archloom/core/model';
import { compiled } from '@archloom/core/protocol';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCRequest, RequestId, Result } from '@modelcontextprotocol/sdk/types.js';
import { failure } from '../mcp/replies/results';
import { USED_MODEL, usedModelSchema, type UsedModel } from '../mcp/used-model';
import { callOf, replyOf, SessionMemory } from './session-memory';

export interface Lines {
  /** A transport to whichever server should now serve the client. */
  connect(): Promise<Transport>;
  /** Told that a call met a model that another process owns. True if `connect` will now lead to that one. */
  followOwner(): Promise<boolean>;
  noteModel(used: UsedModel): void;
  fail(error: unknown): void;
}

const INTERRUPTED = new Refusal(
  'CANCELLED',
  'The server that owned the model stopped during this call, and another has taken over.',
  'The call may or may not have taken effect: read the model before you repeat a change.',
);

const outOfBatch = (batchId: string): Refusal =>
  new Refusal(
    'CANCELLED',
    `Another server has taken over, and could not put you back in the batch ${batchId}. This call was not run.`,
    'Your writes no longer go to that batch. Ask for its status before you go on.',
  );

/** Keeps one MCP client's session going while the server behind it changes. */
export class Switchboard {
  private server?: Transport;
  private readonly held: JSONRPCMessage[] = [];
  private readonly unanswered = new Map<RequestId, JSONRPCRequest>();
  private readonly session = new SessionMemory();
  private readonly lostBatches: string[] = [];
  /** A server's messages are taken one by one, since any of them may lead to another server. */
  private turn?: Promise<void>;

  constructor(
    private readonly client: Transport,
    private readonly lines: Lines,
  ) {}

  get busy(): boolean {
    return this.held.length + this.unanswered.size > 0;
  }

  async start(): Promise<void> {
    await this.connect();
    this.client.onmessage = (message) => this.fromClient(message);
    await this.client.start();
  }

  private fromClient(message: JSONRPCMessage): void {
    if (!this.server) return void this.held.push(message);
    if ('method' in message && 'id' in message) {
      const lost = message.method === 'tools/call' && this.lostBatches.shift();
      if (lost) return this.refuse(message, outOfBatch(lost));
      this.unanswered.set(message.id, message);
    } else if ('method' in message && message.method === 'notifications/cancelled')
      this.unanswered.delete(message.params?.requestId as RequestId);
    void this.server.send(message).catch(() => undefined);
  }

  private toClient(message: JSONRPCMessage): void {
    void this.client.send(message).catch((error) => this.lines.fail(error));
  }

  private refuse({ id }: JSONRPCRequest, refusal: Refusal): void {
    this.toClient({ jsonrpc: '2.0', id, result: failure(refusal) });
  }

  /** Returns a promise if the message may lead to another server. */
  private fromServer(message: JSONRPCMessage): Promise<void> | void {
    const id = 'method' in message ? undefined : message.id;
    const request = id === undefined ? undefined : this.unanswered.get(id);
    if (!('result' in message)) return this.answer(request, message);
    const { result } = message;
    const used = result._meta && compiled(usedModelSchema).safeParse(result._meta[USED_MODEL]).data;
    if (used) {
      result._meta = undefined;
      this.lines.noteModel(used);
    }
    if (request && result.isError)
      return this.leadsToOwner(result).then((leads) => (leads ? this.reconnect(true) : this.answer(request, message)));
    if (request) this.session.note(request, result, used);
    this.answer(request, message);
  }

  private answer(request: JSONRPCRequest | undefined, message: JSONRPCMessage): void {
    if (request) this.unanswered.delete(request.id);
    this.toClient(message);
  }

  private async leadsToOwner(result: Result): Promise<boolean> {
    return !!result.isError && replyOf(result)?.error?.code === 'LOCKED' && this.lines.followOwner();
  }

  /** A call is sent again only if that cannot apply it twice. */
  private async reconnect(nothingWasDone: boolean): Promise<void> {
    const old = this.server;
    this.server = undefined;
    const requests = [...this.unanswered.values()];
    // What follows a call on a batch was meant for that batch, which may not have begun.
    const doubt = requests.findIndex((request) => callOf(request)?.name === 'batch');
    const mayRepeat = (request: JSONRPCRequest, at: number): boolean =>
      nothingWasDone || ((doubt < 0 || at < doubt) && this.session.mayRepeat(request));
    this.held.unshift(...requests.filter(mayRepeat));
    for (const { id } of requests.filter(mayRepeat)) this.unanswered.delete(id);
    await old?.close();
    await this.connect();
    for (const request of requests.filter((other, at) => !mayRepeat(other, at))) {
      this.unanswered.delete(request.id);
      this.refuse(request, INTERRUPTED);
    }
  }

  private async connect(): Promise<void> {
    let server: Transport;
    do server = await this.lines.connect();
    while (!(await this.resume(server)));
    const inTurn = (work: () => Promise<void> | void): void =>
      this.inTurn(() => (this.server === server ? work() : undefined));
    server.onmessage = (message) => inTurn(() => this.fromServer(message));
    server.onclose = () => inTurn(() => this.reconnect(false));
    this.server = server;
    for (const message of this.held.splice(0)) this.fromClient(message);
  }

  /** Runs the work at once, unless earlier work is still going on. */
  private inTurn(work: () => Promise<void> | void): void {
    const going = this.turn ? this.turn.then(work) : work();
    if (!going) return;
    const turn = going.catch((error) => this.lines.fail(error));
    this.turn = turn;
    void turn.then(() => this.turn === turn && (this.turn = undefined));
  }

  /** False if this server stops too, or another has the session's model. */
  private async resume(server: Transport): Promise<boolean> {
    await server.start();
    for (const step of this.session.steps()) {
      const answered = new Promise<Result | undefined>((resolve) => {
        server.onmessage = (message) =>
          'method' in message || resolve('result' in message ? message.result : { isError: true });
        server.onclose = () => resolve(undefined);
      });
      void server.send({ ...step, jsonrpc: '2.0', id: 'resume' }).catch(() => undefined);
      const result = await answered;
      if (!result || (await this.leadsToOwner(result))) return false;
      const lost = result.isError ? this.session.giveUp(step) : undefined;
      if (lost) this.lostBatches.push(lost);
    }
    return true;
  }
}
