import { z } from 'zod';

/** The key in a result's `_meta` under which a switchboard, and no client, learns which model a call used. */
export const USED_MODEL = 'archloom/model';

/** Its handle in that server, and real paths: of what was opened, and of where its work is kept now. */
export const usedModelSchema = z.object({ handle: z.string(), file: z.string(), home: z.string() });
export type UsedModel = z.output<typeof usedModelSchema>;
