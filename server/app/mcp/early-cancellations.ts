import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CancelledNotificationSchema, type JSONRPCMessage, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { LRUCache } from 'lru-cache';

const IDS_KEPT = 256;
const MILLISECONDS_KEPT = 60_000;

/**
 * Over HTTP each message is a request of its own, so a cancellation can overtake its call, and the SDK drops one for a
 * call that it does not know. This says it again once the call has come. The transport must be connected.
 */
export function repeatEarlyCancellations(transport: Transport): void {
  const deliver = transport.onmessage!;
  const latest = new LRUCache<RequestId, JSONRPCMessage | 'came'>({ max: IDS_KEPT, ttl: MILLISECONDS_KEPT });
  transport.onmessage = (message, extra) => {
    deliver(message, extra);
    if (!('method' in message)) return;
    if ('id' in message) {
      const early = latest.get(message.id);
      latest.set(message.id, 'came');
      if (typeof early === 'object') deliver(early, extra);
    } else {
      const id = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
      if (id !== undefined && !latest.has(id)) latest.set(id, message);
    }
  };
}
