import { AddImageToModel, operation, type Download, type OperationData } from '@archloom/core/protocol';
import type { Editor } from '../editor';

const KEPT_FOR = 60_000;
/** Chromium drops, without a word, the downloads of a page beyond ten in a second. */
const PAUSE = 150;

let paused: Promise<unknown> = Promise.resolve();

/** Resolves when the browser has been given the file. */
export function download(name: string, bytes: Uint8Array): Promise<void> {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  const given = paused.then(() => {
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
  });
  paused = given.then(() => new Promise((resolve) => setTimeout(resolve, PAUSE)));
  return given;
}

export async function saveDownload(editor: Editor, made: Promise<Download>): Promise<void> {
  await editor.attempt(async () => {
    const { name, base64, notices } = await made;
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    await (editor.host.saveFile ? editor.host.saveFile(name, bytes) : download(name, bytes));
    if (notices.length > 0) editor.notify(notices.join(' '));
  }, 'Exporting…');
}

/** Empty if the person cancels. */
export function pickFiles(options: {
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(typeof reader.result === 'string' ? (reader.result.split(';base64,')[1] ?? '') : '');
    reader.onerror = () => reject(new Error('The file cannot be read.'));
    reader.readAsDataURL(file);
  });
}

/** The operation that stores an image which the person picks. A later one of the same step calls it `$0.id`. */
export async function pickImage(): Promise<OperationData | undefined> {
  const [file] = await pickFiles({ accept: 'image/png,image/jpeg,image/gif,image/bmp' });
  return file && operation(AddImageToModel, { imageData: await base64Of(file), filename: file.name });
}
