import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { capitalised } from '../../../../engine/words.js';
import type { Form, Seat, Turn } from '../../protocol.js';
import { form, problem as formProblem } from '../asking.js';
import { Menu, Row, Tick, Trouble, Warning, Working } from '../controls.js';
import { StrategyPicker } from '../form/strategy-picker.js';
import { settings } from '../state.js';
import { MoveControl } from './move-control.js';
import { Story } from './story.js';
import {
  askHint,
  begin,
  busy,
  fresh,
  hint,
  isOutdated,
  leave,
  move,
  problem,
  progress,
  seats,
  steps,
  turn,
} from './table.js';

const PERSON = ' person';
const COLOURS = ['Blue', 'Gold', 'Green', 'Pink', 'Red', 'Silver'];
const MOST_STEPS_SHOWN = 60;

const wantsHints = signal(false);

function namedSeats(taken: readonly string[]): Seat[] {
  const people = [...taken.keys()].filter((seat) => taken[seat] === PERSON);
  return taken.map((strategy, seat) => {
    // Never a number, which would run into the score that follows a name.
    const letter = String.fromCharCode(65 + (seat % 26)).repeat(1 + seat / 26);
    if (strategy === PERSON) return { name: COLOURS[people.indexOf(seat)] ?? `Person ${letter}` };
    return { name: taken.length - people.length === 1 ? 'Computer' : `Computer ${letter}`, strategy };
  });
}

function Seating({ shown }: { shown: Form }) {
  const [picks, setPicks] = useState<Record<number, string>>({});
  const { others } = settings.value;
  const computer = (seat: number) => others[seat - 1] ?? others.at(-1) ?? shown.strategies[0]?.name ?? 'computer';
  const taken = Array.from(
    { length: shown.players },
    (_, seat) => picks[seat] ?? (seat === 0 ? PERSON : computer(seat)),
  );
  const nobody = !taken.includes(PERSON);
  return (
    <section id="play" aria-labelledby="play-title">
      <h2 id="play-title">Who is playing?</h2>
      {taken.map((value, seat) => {
        const common = {
          name: `seat${seat + 1}`,
          value,
          onPick: (picked: string) => setPicks({ ...picks, [seat]: picked }),
        };
        return shown.strategies.length > 0 ? (
          <StrategyPicker
            key={seat}
            form={shown}
            label={`Seat ${seat + 1}`}
            extras={[[PERSON, 'a person']]}
            {...common}
          />
        ) : (
          <Row key={seat} label={`Seat ${seat + 1}`}>
            {(described) => (
              <Menu
                options={[
                  [PERSON, 'a person'],
                  ['computer', 'the computer'],
                ]}
                {...common}
                {...described}
              />
            )}
          </Row>
        );
      })}
      <p class="links moves">
        <button type="button" name="begin" aria-disabled={nobody} onClick={() => nobody || begin(namedSeats(taken))}>
          Start the game
        </button>
        {nobody && <span class="note">Seat a person, or watch the computer under Replay.</span>}
      </p>
    </section>
  );
}

function Hint() {
  useEffect(() => {
    if (!busy.value) askHint();
  }, [turn.value, busy.value]);
  const { text, basis, progress: working, problem: trouble } = hint.value;
  return (
    <div class="hint" role="status">
      {text && <p>{text}</p>}
      {basis && <p class="note">{basis}</p>}
      {trouble && <p class="note">There is no hint here. {trouble.message}</p>}
      {working && <Working progress={working} idle="" />}
    </div>
  );
}

function Waiting({ now }: { now: Exclude<Turn, { kind: 'over' }> }) {
  const [looking, setLooking] = useState<Turn>();
  if (now.kind === 'decide' && now.secret && looking !== now) {
    return (
      <>
        <p class="headline long">Pass this to {now.name}. Nobody else should look.</p>
        <p class="links moves">
          <button type="button" name="look" onClick={() => setLooking(now)}>
            I am {now.name}
          </button>
        </p>
      </>
    );
  }
  const prompt =
    now.kind === 'decide' && now.control.kind === 'amounts' && now.control.prompt?.replace(/,? such as .*/, '');
  return (
    <>
      {now.status && <p class="headline long">{now.status}</p>}
      {now.kind === 'decide' ? (
        <>
          <p>
            {now.name}, {prompt || 'choose your move'}.
          </p>
          <MoveControl key={now.seat} control={now.control} />
        </>
      ) : (
        <p class="links moves">
          <button type="button" onClick={() => move({ roll: true })}>
            {capitalised(now.verb)}
            {now.name && ` for ${now.name}`}
          </button>
        </p>
      )}
      {wantsHints.value && <Hint />}
    </>
  );
}

function Playing() {
  const now = turn.value;
  const area = useRef<HTMLDivElement>(null);
  // A button that had the focus may be gone with its move.
  useEffect(() => {
    if (document.activeElement === document.body)
      area.current?.querySelector<HTMLElement>('.moves button')?.focus({ preventScroll: true });
  }, [now]);
  const again = () => begin(seats.value);
  return (
    <>
      <section id="play" aria-labelledby="play-title" aria-busy={busy.value}>
        <h2 id="play-title">
          {seats.value
            .map(({ name, strategy }) => (strategy === 'computer' ? name : `${name} (${strategy ?? 'you'})`))
            .join(' · ')}
        </h2>
        {isOutdated() && <Warning>The rules have changed since this game began. The next game follows them.</Warning>}
        <div ref={area} class={`turn${busy.value ? ' stale' : ''}`}>
          {now?.kind === 'over' ? (
            <>
              <p class="headline ending" role="status">
                {now.text}
              </p>
              {now.status && <p class="note">At the end: {now.status}</p>}
              <p class="links moves">
                <button type="button" name="again" onClick={again}>
                  Play again
                </button>
              </p>
            </>
          ) : (
            now && <Waiting now={now} />
          )}
        </div>
        {problem.value && <Trouble problem={problem.value} />}
        {busy.value && <Working progress={progress.value} idle="The computer is thinking…" />}
        <div class="links table-options">
          <Tick
            name="hints"
            on={wantsHints.value}
            onTick={(on) => {
              wantsHints.value = on;
            }}
          >
            Show hints
          </Tick>
          {now?.kind !== 'over' && (
            <button type="button" class="plain" onClick={again}>
              Start over
            </button>
          )}
          <button type="button" class="plain" name="leave" onClick={leave}>
            Change the players
          </button>
        </div>
      </section>
      {steps.value.length > 0 && (
        <section aria-labelledby="story-title">
          <h2 id="story-title">What happened, latest first</h2>
          {now?.kind === 'over' && now.revealed.length > 0 && (
            <details open>
              <summary>The rolls and moves, now that they are no secret</summary>
              {now.revealed.map((text, at) => (
                <p key={at}>{text}</p>
              ))}
            </details>
          )}
          <Story
            steps={steps.value.filter(({ lines }) => lines.length > 0).slice(-MOST_STEPS_SHOWN)}
            fresh={fresh.value}
          />
        </section>
      )}
    </>
  );
}

export function PlayTab() {
  if (seats.value.length > 0) return <Playing />;
  if (form.value) return <Seating shown={form.value} />;
  return formProblem.value ? <Trouble problem={formProblem.value} /> : <Working idle="Reading the game…" />;
}
