import { messageOf } from '@archloom/core/basics';
import { withoutLinks } from '@archloom/ide/notice-text';
import * as vscode from 'vscode';

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
}
