import { limitExceeded, LIMITS } from '@archloom/core/model';
import { compiled } from '@archloom/core/protocol';
import { serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, JSONRPCMessageSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Readable, Writable } from 'node:stream';

const EDGE_BYTES = 100;
const NEWLINE = 0x0a;

/** Clients write a request's id either before its parameters or last. */
function idAtEdges(head: Buffer, tail: Buffer): unknown {
  const id = /"id" *: *(\d+|"[\w-]*")/.source;
  const found =
    new RegExp(`^\\s*\\{[^{]*?${id}`).exec(head.toString()) ?? new RegExp(`${id}[^{}]*\\}\\s*$`).exec(tail.toString());
  return found ? JSON.parse(found[1]!) : null;
}

/** MCP on two streams. The SDK's transport would end the session at a long line, and meet a malformed one with silence. */
export class LineTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  /** Of the line that is arriving. Of one that is too long, only the two ends are kept. */
  private parts: Buffer[] = [];
  private length = 0;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly onEnd?: () => void,
  ) {}

  start(): Promise<void> {
    this.input.on('data', this.take).once('end', () => {
      this.endLine();
      this.onEnd?.();
    });
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.output.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.input.off('data', this.take);
    this.onclose?.();
    return Promise.resolve();
  }

  private readonly take = (chunk: Buffer): void => {
    for (let start = 0, end; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      this.parts.push(end - start === chunk.length ? chunk : chunk.subarray(start, end));
      this.length += end - start;
      if (this.length > LIMITS.messageBytes) this.parts = [this.parts[0]!, ...this.parts.slice(1).slice(-2)];
      if (chunk[end - 1] === NEWLINE) this.endLine();
    }
  };

  private endLine(): void {
    const { parts, length } = this;
    const line = parts.length === 1 ? parts[0]! : Buffer.concat(parts);
    this.parts = [];
    this.length = 0;
    if (length <= LIMITS.messageBytes) return this.deliver(line.toString());
    const { message } = limitExceeded('The request', LIMITS.messageBytes, 'bytes', '');
    this.refuse(idAtEdges(line.subarray(0, EDGE_BYTES), line.subarray(-EDGE_BYTES)), ErrorCode.InvalidRequest, message);
  }

  private deliver(line: string): void {
    try {
      if (line.trim()) this.onmessage?.(compiled(JSONRPCMessageSchema).parse(JSON.parse(line)));
    } catch {
      this.refuse(null, ErrorCode.ParseError, 'Each line must be one JSON-RPC message.');
    }
  }

  private refuse(id: unknown, code: ErrorCode, message: string): void {
    this.output.write(`${JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })}\n`);
  }
}
