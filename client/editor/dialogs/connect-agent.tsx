import { GetAgentAccess } from '@archloom/core/protocol';
import { Check, Copy } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useAnswer, useEditor } from '../hooks';
import { Dialog } from '../ui/dialog';
import { agentSettings, type AgentSetting } from './agent-settings';

function Setting({ where, text }: AgentSetting): ReactNode {
  const editor = useEditor();
  const [copied, setCopied] = useState(false);
  const copy = (): void => void editor.attempt(() => navigator.clipboard.writeText(text).then(() => setCopied(true)));
  return (
    <>
      <p>{where}</p>
      <pre>{text}</pre>
      <button type="button" className="button primary" onClick={copy}>
        {copied ? <Check /> : <Copy />}
        {copied ? 'Copied' : 'Copy'}
      </button>
    </>
  );
}

export function ConnectAgentDialog(): ReactNode {
  const { host } = useEditor();
  const { result } = useAnswer(GetAgentAccess, {});
  const settings = result?.url ? agentSettings(result.url, result.needsToken, result.path) : [];
  return (
    <Dialog title="Connect an agent" size="wide">
      <p className="muted">
        An agent works on this same model over MCP. The Changes panel sets which of its edits wait for you.
      </p>
      {result && !result.url && (
        <p className="warning-text">
          {host.agentHelp ?? 'MCP is off in this server. “archloom serve” starts one that has it on.'}
        </p>
      )}
      {result?.url && host.isInIde && (
        <p className="warning-text">
          This address changes when the IDE is restarted. For a setting that lasts, let the client start “archloom mcp”,
          as shown for Claude Desktop.
        </p>
      )}
      {result?.needsToken && (
        <p className="warning-text">This server needs its token, the value of ARCHLOOM_MCP_TOKEN.</p>
      )}
      {settings.length > 0 && (
        <Tabs.Root defaultValue="0" className="agent-settings">
          <Tabs.List className="segmented" aria-label="MCP client">
            {settings.map(({ client }, at) => (
              <Tabs.Trigger key={client} value={String(at)}>
                {client}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {settings.map((setting, at) => (
            <Tabs.Content key={setting.client} value={String(at)}>
              <Setting {...setting} />
            </Tabs.Content>
          ))}
        </Tabs.Root>
      )}
    </Dialog>
  );
}
