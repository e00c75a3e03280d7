import { Compound } from '@archloom/core/protocol';
import { handle } from '../handler';

export const compoundHandlers = [
  {
    ...handle(Compound, ({ run }, { operationList }) => ({
      ids: operationList.flatMap((operation) => run(operation).id ?? []),
    })),
    // Each part has passed its own check, which knows what that part may bring.
    tolerates: () => true,
  },
];
