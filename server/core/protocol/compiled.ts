import { z } from 'zod';

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** The schema as zod compiles it, which checks a valid value several times faster. A page that bars `eval` gets it as it is. */
export function compiled<S extends z.ZodType>(schema: S): S {
  let known = compiledSchemas.get(schema);
  if (!known) compiledSchemas.set(schema, (known = z.config().jitless ? schema : z.compile(schema)));
  return known as S;
}
