import { useEffect, useState } from 'preact/hooks';
import { grouped } from '../../../../engine/words.js';
import type { Problem, Progress, Replay } from '../../protocol.js';
import { answer, isCurrent } from '../asking.js';
import { Menu, Row, Stepper, Trouble, Working } from '../controls.js';
import { DeskLink } from '../desk-link.js';
import { game, settings } from '../state.js';
import { Story } from './story.js';

const MOST_STEPS_SHOWN = 30;

const desk = new DeskLink();

function Steps({ replay: { title, steps, ending } }: { replay: Replay }) {
  const [at, setAt] = useState(Math.min(1, steps.length));
  const go = (name: string, to: number) => (
    <button
      type="button"
      name={name.toLowerCase()}
      aria-disabled={to === at || to < 1 || to > steps.length}
      onClick={() => setAt(Math.max(1, Math.min(steps.length, to)))}
    >
      {name}
    </button>
  );
  return (
    <section id="replay" aria-labelledby="replay-title">
      <h2 id="replay-title">
        {title}: step {grouped(at)} of {grouped(steps.length)}
      </h2>
      <p class="links">
        {go('Start', 1)}
        {go('Back', at - 1)}
        {go('Next', at + 1)}
        {go('End', steps.length)}
        <input
          type="range"
          min={1}
          max={steps.length}
          value={at}
          aria-label="Step"
          onInput={({ currentTarget }) => setAt(currentTarget.valueAsNumber)}
        />
      </p>
      {at === steps.length && <p class="headline long">{ending}</p>}
      <Story steps={steps.slice(Math.max(0, at - MOST_STEPS_SHOWN), at)} />
    </section>
  );
}

export function ReplayTab() {
  const cells = answer.value?.cells ?? [];
  const [[picked, pick], [typed, setTyped]] = [useState(0), useState('1')];
  const cell = picked < cells.length ? picked : 0;
  const [told, setTold] = useState<{ replay?: Replay; problem?: Problem; progress?: Progress }>({});
  const number = Number(typed.replaceAll(',', ''));
  const isNumber = Number.isInteger(number) && number >= 1 && number <= 1e12;
  useEffect(() => {
    setTold({});
    if (!isNumber) return;
    desk.call(
      game.value,
      'replay',
      { settings: settings.value, cell, game: number },
      {
        onNews: ({ progress }) => setTold({ progress }),
        onResult: (replay) => setTold({ replay }),
        onProblem: (problem) => setTold({ problem }),
      },
    );
    return () => desk.cancel();
  }, [game.value, settings.value, cell, number]);
  useEffect(() => () => desk.close(), []);
  const next = (direction: number) => (isNumber && number + direction >= 1 ? String(number + direction) : undefined);
  return (
    <>
      <section aria-labelledby="which-title">
        <h2 id="which-title">Step through a simulated game</h2>
        {cells.length > 1 ? (
          <Row label="Played by">
            {(described) => (
              <Menu
                name="cell"
                value={String(cell)}
                options={cells.map(({ label }, at) => [String(at), label])}
                onPick={(at) => pick(Number(at))}
                {...described}
              />
            )}
          </Row>
        ) : (
          cells[0]?.label && <p class="note">Played by {cells[0].label}.</p>
        )}
        <Row label="Game number" fault={isNumber ? undefined : 'This must be a whole number of 1 or more.'}>
          {(described) => (
            <Stepper name="game" title="the game number" value={typed} onText={setTyped} next={next} {...described} />
          )}
        </Row>
        <p class="links">
          {isCurrent.value &&
            cells[cell]?.notable.map(([title, which]) => (
              <button
                key={title}
                type="button"
                name={title}
                aria-pressed={which === number}
                onClick={() => setTyped(String(which))}
              >
                {title}
              </button>
            ))}
        </p>
        {told.problem && <Trouble problem={told.problem} />}
        {isNumber && !told.replay && !told.problem && <Working progress={told.progress} idle="Playing it again…" />}
      </section>
      {told.replay && <Steps replay={told.replay} />}
    </>
  );
}
