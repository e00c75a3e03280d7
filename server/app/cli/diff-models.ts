import { emptyModelRecords, formatByEnding, idSequence, Refusal } from '@archloom/core/model';
import type { Card } from '@archloom/core/protocol';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Precedent } from '../formats/archi/precedent';
import type { ModelContent } from '../formats/content';
import { isSameFile } from '../formats/file-system';
import { git, readModelAt } from '../formats/git-revision';
import type { ReadOptions } from '../formats/read-model';
import { cardOf } from '../workspace/card';
import { compareModels } from '../workspace/merge/compare-models';
import type { DiffOptions } from './compare-commands';
import { readModelInput, refusePastOfPipe } from './model-input';
import { storeFile } from './output';
import { EXIT, print, tell } from './terminal';

interface Source {
  readonly label: string;
  readonly file: string;
  readonly revision?: string;
  /** In git, REVISION:PATH starts at the top of the repository unless it starts with a dot. */
  readonly mayBeFromTop?: boolean;
}

const isNamedAsModel = (name: string): boolean => !!formatByEnding(name) || /\.([ct]sv|zip|t?gz)$/i.test(name);

function sourceOf(argument: string): Source {
  const [, revision, file] = (!existsSync(argument) && /^([^:]+):(.+)$/.exec(argument)) || [];
  return revision && file && !path.isAbsolute(argument)
    ? { label: argument, file, revision, mayBeFromTop: !/^\.\.?([/\\]|$)/.test(file) }
    : { label: argument, file: argument };
}

function sourcesOf(a: string, b: string | undefined, base: string | undefined): [Source, Source] {
  if (b !== undefined && base !== undefined)
    throw new Refusal(
      'INVALID_ARGUMENT',
      '--base compares one model with its own past.',
      'Give one model, or leave out --base.',
    );
  // "diff main model.archimate" reads as it does in git.
  const isRevision = b !== undefined && !existsSync(a) && !a.includes(':') && !isNamedAsModel(a);
  if (b !== undefined && !isRevision) return [sourceOf(a), sourceOf(b)];
  const [revision, newer] = isRevision ? [a, sourceOf(b)] : [base ?? 'HEAD', sourceOf(a)];
  return [{ label: `${revision}:${newer.file}`, file: newer.file, revision }, newer];
}

/** A model that a revision does not have counts as empty there. */
async function read(
  { label, file, revision, mayBeFromTop }: Source,
  options: ReadOptions,
): Promise<ModelContent | undefined> {
  let content = await (revision ? readModelAt(revision, file, options) : readModelInput(file, options));
  if (!content && revision && mayBeFromTop) {
    const top = await git('.', ['rev-parse', '--show-cdup']).catch(() => '');
    if (top.trim()) content = await readModelAt(revision, path.join(top.trim(), file), options);
  }
  for (const notice of content?.notices ?? ['It is not in that revision, so it counts as empty.'])
    tell(`${label}: ${notice}`);
  return content;
}

function cardText({ summary, groups, rows }: Card): string {
  const marks = { remove: '-', change: '~', add: '+' };
  if (rows.length === 0) return 'No differences.';
  const lines = rows.map(({ action, text }) => `${marks[action]} ${text}`);
  return [rows.length > 1 ? [summary, ...groups] : [], lines]
    .filter(({ length }) => length > 0)
    .map((part) => part.join('\n'))
    .join('\n\n');
}

export async function diffModels(
  a: string,
  b: string | undefined,
  { base, json, out, ...options }: DiffOptions,
): Promise<void> {
  const format =
    options.format ?? (json || /\.json$/i.test(out ?? '') ? 'json' : /\.html?$/i.test(out ?? '') ? 'html' : 'text');
  const [older, newer] = sourcesOf(a, b, base);
  for (const { file, revision } of [older, newer]) if (revision) refusePastOfPipe(file);
  if (out && [older, newer].some(({ file }) => isSameFile(file, out)))
    throw new Refusal('CONFLICT', `${out} is one of the models.`, 'Name another file to write.');
  if (out && existsSync(out) && isNamedAsModel(out))
    throw new Refusal('CONFLICT', `${out} may hold a model, which would be lost.`, 'Name another file to write.');
  const reading = { name: path.basename(newer.file), precedent: new Precedent() };
  const [first, second] = [await read(older, reading), await read(newer, reading)];
  if (!first && !second)
    throw new Refusal('NOT_FOUND', 'Neither revision has that model.', 'Give its path from the current folder.');
  const empty = {
    records: emptyModelRecords((first ?? second)!.records[0]!.name ?? '', idSequence([0, 0, 0, 0])),
    notices: [],
  };
  const { before, after, patch } = compareModels(first ?? empty, second ?? empty);
  const card = cardOf(patch, after);
  const labels = { before: older.label, after: newer.label };

  let text = cardText(card);
  if (format === 'json') text = JSON.stringify({ version: 1, ...labels, ...card, patch }, undefined, 2);
  if (format === 'html') {
    const { writeDocument } = await import('../export/write-document');
    const { bytes, notices } = await writeDocument({
      kind: 'diff',
      before: [...before.records()],
      after: [...after.records()],
      card,
      labels,
    });
    notices.forEach(tell);
    text = new TextDecoder().decode(bytes);
  }
  if (out) await storeFile(out, `${text}\n`);
  else print(text);
  if (out) tell(`${patch.length > 0 ? card.summary : 'No differences.'}\nWrote ${out}`);
  if (patch.length > 0) process.exitCode = EXIT.findings;
}
