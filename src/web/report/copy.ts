import { button } from './dom.js';

/** A page that is opened from a file may be refused the clipboard, but can still copy what is selected. */
async function copy(code: HTMLElement): Promise<boolean> {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

export function offerCopies(root: ParentNode): void {
  for (const code of root.querySelectorAll<HTMLElement>('.commands code')) {
    const control = button('Copy', async () => {
      control.textContent = (await copy(code)) ? 'Copied' : 'Press Ctrl+C';
    });
    control.ariaLive = 'polite';
    control.onblur = () => control.replaceChildren('Copy');
    code.after(control);
  }
}
