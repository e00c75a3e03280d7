import { z } from 'zod';
import type { EditorHost } from './host';

const STORED_AS = 'archloom.preferences';

const schema = z.object({
  version: z.literal(1),
  theme: z.enum(['light', 'dark']).optional(),
  snap: z.boolean().optional(),
  panel: z.string().optional(),
  /** For each class of window width. */
  wings: z.record(z.string(), z.object({ showsTree: z.boolean(), showsSide: z.boolean() }).partial()).optional(),
  /** The open views of each model. */
  open: z.record(z.string(), z.object({ tabs: z.array(z.string()), view: z.string().optional() })).optional(),
});
type Preferences = z.output<typeof schema>;

export function readPreferences({ storage }: EditorHost): Preferences {
  try {
    return schema.parse(JSON.parse(storage?.getItem(STORED_AS) ?? ''));
  } catch {
    return { version: 1 };
  }
}

export function writePreferences(host: EditorHost, change: Partial<Preferences>): void {
  host.storage?.setItem(STORED_AS, JSON.stringify({ ...readPreferences(host), ...change }));
}
