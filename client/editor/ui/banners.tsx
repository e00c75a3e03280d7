import type { ComponentType, ReactNode } from 'react';
import { useEditor, useEditorState } from '../hooks';
import { Banner } from './banner';
import { ClashBanners } from './clash-banners';
import { FileBanners } from './file-banners';

function ConnectionBanner(): ReactNode {
  const isLost = useEditorState(({ connection }) => connection === 'lost');
  const obstacle = useEditorState(({ isBlocked, failure }) => (isBlocked ? failure : undefined));
  const more = useEditor().host.isInIde ? ' If the IDE stays offline, reload its window.' : '';
  const text = obstacle
    ? `${obstacle} The editor keeps trying.`
    : `The server does not answer. Editing resumes by itself when it is back.${more}`;
  return isLost && <Banner tone="warning">{text}</Banner>;
}

function ReadOnlyBanner(): ReactNode {
  return useEditorState(({ readOnly }) => readOnly) && <Banner>This model is open for reading only.</Banner>;
}

/** Each shows a `Banner`, or nothing. */
const BANNERS: readonly ComponentType[] = [ConnectionBanner, ReadOnlyBanner, FileBanners, ClashBanners];

export function Banners(): ReactNode {
  return [...BANNERS, ...(useEditor().host.banners ?? [])].map((One, key) => <One key={key} />);
}
