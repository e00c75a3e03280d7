import type { Model } from '@archloom/core/model';
import type { Written } from '../content';
import { ModelStatements } from './model-statements';
import { graphBlocks, NAMESPACES, prefixLines, type Statement } from './terms';

function* statementsOf(model: Model): Generator<Statement> {
  const statements = new ModelStatements(model);
  for (const record of model.records()) yield* statements.of(record);
  yield* statements.provenance();
}

export function writeTrig(model: Model): Written<Uint8Array> {
  return {
    data: Buffer.from(prefixLines(NAMESPACES) + graphBlocks(statementsOf(model))),
    losses: [
      "TriG is for querying, and cannot be opened for editing. It leaves out styles, bends, images, translations, the model's metadata, the notes and hints of canvases, and where a view reference leads.",
    ],
  };
}
