import './prelude';

export { download } from './commands/files';
export type { Editor } from './editor';
export { useAnswer, useEditor, useEditorState } from './hooks';
export { ConnectionBlocked, ConnectionRefused, type EditorHost, type EditorLocation, type Theme } from './host';
export { mountEditor, type MountedEditor } from './mount';
export type { SidePanel } from './panels/side-panels';
export { Banner } from './ui/banner';
