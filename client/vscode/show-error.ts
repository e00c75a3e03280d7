import { messageOf } from '@archloom/core/basics';
import * as vscode from 'vscode';

/** A message may quote a model, and a notification would make `[text](command:…)` in it a link. */
export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(messageOf(error).replaceAll('](', '] ('));
}
