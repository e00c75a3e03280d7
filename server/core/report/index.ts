export * from './markup';
export * from './report-data';
export * from './report-pages';
export * from './report-search';
