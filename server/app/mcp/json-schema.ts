import { isMapping } from '@archloom/core/basics';
import { z } from 'zod';

export type Schema = z.core.JSONSchema.JSONSchema;

/** Keeps only what every MCP client understands. The server checks the full rules itself and explains a breach. */
function portable(schema: Schema): Schema {
  const { description } = schema;
  const [variant] = schema.anyOf?.filter(({ type }) => type !== 'null') ?? [];
  if (variant) return portable({ ...variant, description: description ?? variant.description });
  const properties =
    schema.properties &&
    Object.entries(schema.properties).map(([name, property]): [string, Schema] => [
      name,
      isMapping(property) ? portable(property) : {},
    ]);
  return {
    type: Array.isArray(schema.type) ? schema.type.find((type) => type !== 'null') : schema.type,
    description,
    enum: schema.enum,
    items: isMapping(schema.items) ? portable(schema.items) : undefined,
    properties: properties && Object.fromEntries(properties),
    required: schema.required,
  };
}

/** A plain object schema with no references, combinators or meta-schema. */
export function portableSchema(schema: z.ZodObject): Schema & { type: 'object' } {
  return { ...portable(z.toJSONSchema(schema, { io: 'input' })), type: 'object' };
}
