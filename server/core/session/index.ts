export { createClient } from './create-client';
export { GlspSession, type SessionOptions } from './glsp-session';
export { trusting } from './trusting';
export { Tunnel, type GlspMessage } from './tunnel';
export type { FromWorker, ToWorker } from './worker-messages';
