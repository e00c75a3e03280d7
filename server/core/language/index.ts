export * from './derivation';
export * from './element-types';
export * from './matrix';
export * from './names';
export * from './nesting';
export * from './relationship-types';
export * from './type-selector';
export * from './viewpoints';
