import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { without } from '../../../../experiment/lab-settings.js';
import type { Editor } from '../../editor.js';
import { answer, ask, isCurrent, problem, progress, work } from '../asking.js';
import { start } from '../assets.js';
import { Menu, Trouble, Warning, Working } from '../controls.js';
import { keepEdits } from '../edits.js';
import { savePage, saveText } from '../saving.js';
import { drafts, edits, game, original } from '../state.js';

function run(): void {
  if (edits.value === drafts.value) ask();
  else edits.value = drafts.value;
}

export function CodeTab() {
  const files = original.value.files.filter(({ library }) => !library);
  const place = problem.value?.place;
  const [name, setName] = useState(place?.file ?? original.value.entry);
  const [isKept, setKept] = useState(true);
  const { text: first } = files.find((file) => file.name === name) ?? files[0];
  const text = drafts.value[name] ?? first;
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);

  useLayoutEffect(() => {
    start('editor');
    const onChange = (typed: string) => {
      drafts.value = typed === first ? without(drafts.value, name) : { ...drafts.value, [name]: typed };
      setKept(keepEdits(original.value, drafts.value));
    };
    if (frame.current) editor.current = labEditor({ parent: frame.current, name, text, onChange, onRun: run });
    return () => editor.current?.close();
  }, [name]);
  useEffect(() => {
    if (place) setName(place.file);
  }, [place]);
  useEffect(() => {
    editor.current?.mark(
      place?.file === name ? { line: place.line, message: problem.value?.message ?? '' } : undefined,
    );
  }, [place, name]);

  const hasRun = game.value.files.every(
    (file, at) => file.text === (drafts.value[file.name] ?? original.value.files[at].text),
  );
  return (
    <section id="code" aria-label="The game's code" data-work={work.value}>
      <div class="links">
        {files.length > 1 ? (
          <Menu
            name="file"
            aria-label="File"
            value={name}
            options={files.map((file) => [file.name, file.name])}
            onPick={setName}
          />
        ) : (
          <h2>{name}</h2>
        )}
        <span class="moves">
          <button type="button" name="run" onClick={run}>
            Run
          </button>
        </span>
        <button type="button" name="save-file" onClick={() => saveText(name, text)}>
          Save the file
        </button>
        <button type="button" name="save-page" onClick={savePage}>
          Save as a lab page
        </button>
        {text !== first && (
          <button type="button" class="plain" name="revert" onClick={() => editor.current?.replace(first)}>
            Undo all edits
          </button>
        )}
      </div>
      <div class="outcome" aria-live="polite">
        {work.value === 'working' && <Working progress={progress.value} idle="Running…" />}
        {problem.value && work.value === 'failed' && (
          <Trouble problem={problem.value}>
            {place?.file === name && (
              <button type="button" onClick={() => editor.current?.goTo(place.line)}>
                Go to line {place.line}
              </button>
            )}
          </Trouble>
        )}
        {work.value === 'done' && isCurrent.value && <p class={hasRun ? '' : 'stale'}>{answer.value?.finding}</p>}
      </div>
      <div ref={frame} class="editor" />
      {!isKept && <Warning>This browser will not keep your edits for the next visit. Save the file.</Warning>}
      <p class="note">
        {!hasRun && <b>Your latest edits have not been run. </b>}
        Ctrl+Enter or ⌘+Enter runs the code. Esc and then Tab leaves the editor. Edits stay in this browser until you
        save them.
      </p>
    </section>
  );
}
