/** CodeMirror, as a script of its own that the page runs when the code is first looked at. */
import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

export interface EditorSetting {
  parent: HTMLElement;
  name: string;
  text: string;
  onChange(text: string): void;
  onRun(): void;
}

/** The colours are the page's, so they follow its dark mode. */
const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: [tags.string, tags.regexp], color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--caution)' },
  { tag: [tags.typeName, tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

function openEditor({ parent, name, text, onChange, onRun }: EditorSetting) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      basicSetup,
      /\.[cm]?[jt]s$|\.json$/i.test(name) ? javascript({ typescript: /ts$/i.test(name) }) : [],
      syntaxHighlighting(colours),
      lintGutter(),

      Prec.highest(
        keymap.of([
          { key: 'Mod-Enter', run },
          { key: 'Mod-s', run },
        ]),
      ),
      keymap.of([indentWithTab]),
      EditorView.contentAttributes.of({ 'aria-label': `The code of ${name}`, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  const lineAt = (number: number) => view.state.doc.line(Math.min(number, view.state.doc.lines));
  return {
    /** It can be undone like any edit. */
    replace: (insert: string) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    /** Marks one line, or none. */
    mark(fault?: { line: number; message: string }): void {
      const marks = (fault ? [fault] : []).map(({ line, message }) => {
        const { from, to, text: content } = lineAt(line);
        return { from: from + Math.max(0, content.search(/\S/)), to, message, severity: 'error' as const };
      });
      const effects = marks.map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 80 }));
      view.dispatch(setDiagnostics(view.state, marks), { effects });
    },
    goTo(line: number): void {
      view.dispatch({ selection: { anchor: lineAt(line).to }, scrollIntoView: true });
      view.focus();
    },
    close: () => view.destroy(),
  };
}

export type Editor = ReturnType<typeof openEditor>;

declare global {
  var labEditor: typeof openEditor;
}
globalThis.labEditor = openEditor;
