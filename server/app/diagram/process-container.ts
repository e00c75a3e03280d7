import { InjectionContainer, Logger, LoggerFactory, NullLogger } from '@eclipse-glsp/server';
import { Container } from 'inversify';
import { Questions, type QuestionOptions } from '../analysis/service/questions';
import { Workspace } from '../workspace/workspace';
import { Editors } from './editors';
import { Endpoints } from './endpoints';
import { Proposals } from './proposals';

/** Only errors are logged, and to stderr, because stdout may carry MCP. */
class ErrorLogger extends NullLogger {
  override error(message: string, ...details: unknown[]): void {
    console.error(message, ...details);
  }
}

/**
 * The three scopes of services:
 * - process (here): the workspace with its models and histories, the open editors, the addresses;
 * - connection: a GLSP server for each editor socket (server-module.ts), and one for all agents (mcp/mcp-endpoint.ts);
 * - session: one view of one model (diagram-module.ts, and for agents also mcp/mcp-diagram-module.ts).
 */
export function createProcessContainer(
  workspace: Workspace,
  endpoints: Endpoints,
  options: QuestionOptions = {},
): Container {
  const container = new Container({ skipBaseClassChecks: true });
  const logger = new ErrorLogger();
  container.bind(InjectionContainer).toDynamicValue((context) => context.container);
  container.bind(Logger).toConstantValue(logger);
  container.bind(LoggerFactory).toFactory(() => () => logger);
  container.bind(Workspace).toConstantValue(workspace);
  container.bind(Endpoints).toConstantValue(endpoints);
  container.bind(Editors).toConstantValue(new Editors());
  const questions = new Questions(workspace.root, options);
  const proposals = new Proposals();
  workspace.onOpened = (open) => {
    questions.follow(open);
    proposals.follow(open);
  };
  workspace.models.forEach(workspace.onOpened);
  container.bind(Questions).toConstantValue(questions);
  container.bind(Proposals).toConstantValue(proposals);
  return container;
}
