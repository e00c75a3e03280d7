export * from './assessment/assess';
export * from './assessment/faults';
export { heldBy } from './backdrops/as-seen';
export type { Progress } from './graph';
export * from './lay-out';
