import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { Problem, Returned } from '../protocol.js';
import { DetailsView } from './answer/details.js';
import { content } from './assets.js';
import { Row, TextBox } from './controls.js';
import { DeskLink } from './desk-link.js';

const EXAMPLES = ['2d6+3', '4d6kh3', '3d6 vs d20', '2d6; d12', '8d6!', '10d10>=8'];

const desk = new DeskLink();
const [dice, atLeast] = [signal('3d6'), signal('')];

export function OddsTab() {
  const [found, setFound] = useState<Returned<'odds'>>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    const expressions = dice.value.split(';').filter((text) => text.trim() !== '');
    if (expressions.length === 0) return setProblem({ message: 'Type some dice, such as 2d6.' });
    desk.call(
      content.games[0],
      'odds',
      { expressions, atLeast: atLeast.value.trim() || undefined },
      {
        onResult(result) {
          setFound(result);
          setProblem(undefined);
        },
        onProblem: setProblem,
      },
    );
    return () => desk.cancel();
  }, [dice.value, atLeast.value]);
  return (
    <>
      <section id="odds" aria-labelledby="odds-title">
        <h2 id="odds-title">The exact odds of any dice</h2>
        <div class="odds-form">
          <Row
            wide
            label="Dice"
            fault={problem?.message}
            help="kh3 keeps the highest three, ! explodes, >=8 counts successes, and ; puts rolls side by side."
          >
            {(described) => (
              <TextBox
                name="dice"
                value={dice.value}
                onText={(text) => {
                  dice.value = text;
                }}
                {...described}
              />
            )}
          </Row>
          <Row wide label="At least" help="A total to reach, if you have one.">
            {(described) => (
              <TextBox
                name="atLeast"
                value={atLeast.value}
                onText={(text) => {
                  atLeast.value = text;
                }}
                {...described}
              />
            )}
          </Row>
        </div>
        <p class="links">
          <span class="note">Try</span>
          {EXAMPLES.map((example) => (
            <button
              key={example}
              type="button"
              onClick={() => {
                dice.value = example;
              }}
            >
              {example}
            </button>
          ))}
        </p>
        <div class="findings" aria-live="polite">
          {found && !problem && <p class="headline long">{found.finding}</p>}
          {!problem &&
            found?.notes.map((note) => (
              <p key={note} class="note">
                {note}
              </p>
            ))}
        </div>
      </section>
      {found && <DetailsView details={found.details} stale={problem !== undefined} />}
    </>
  );
}
