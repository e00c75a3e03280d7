export * from './collections';
export * from './errors';
export * from './name-order';
export * from './work';
