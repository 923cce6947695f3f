/** The top of the answer: the question, the finding, and how far to trust it. */
import { useEffect, useState } from 'preact/hooks';
import { plural } from '../../../../engine/words.js';
import { isSolving, type LabQuestion } from '../../../../experiment/lab-settings.js';
import type { Answer } from '../../protocol.js';
import { answer, ask, form, isCurrent, problem, progress, stop, work } from '../asking.js';
import { Trouble, Warning, Working } from '../controls.js';
import { Offers, Tuning } from '../form/tuning.js';
import { varying } from '../form/varying.js';
import { change, settings } from '../state.js';

function Questions() {
  const { question } = settings.value;
  const { strategies = [], players = 0, hidden = false } = form.value ?? {};
  const choices: [LabQuestion, string, boolean][] = [
    ['run', 'Simulate', true],
    ['exact', 'Exact odds', true],
    ['solve', 'Best play', strategies.length > 0 && players <= 2 && !hidden],
    ['tune', 'Tune', form.value !== undefined && varying(form.value).length > 0],
  ];
  const chosen = isSolving(question) ? 'solve' : question;
  return (
    <fieldset class="segments" aria-label="What to find out">
      {choices.map(
        ([name, title, applies]) =>
          (applies || name === chosen) && (
            <button
              key={name}
              type="button"
              name={`ask.${name}`}
              aria-pressed={name === chosen}
              onClick={() => change({ question: name })}
            >
              {title}
            </button>
          ),
      )}
    </fieldset>
  );
}

function Endings({ endings }: Pick<Answer, 'endings'>) {
  const colour = (player: number | undefined, at: number) =>
    player === undefined ? `no-player-${at % 2}` : `player-${player % 6}`;
  return (
    <div class="endings">
      <div class="bar">
        {endings.map(({ label, part, player }, at) => (
          <i key={label} class={colour(player, at)} style={{ flexGrow: part }} />
        ))}
      </div>
      <ul>
        {endings.map(({ label, text, player }, at) => (
          <li key={label}>
            <i class={colour(player, at)} /> {label} <b>{text}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Findings({ found }: { found: Answer }) {
  const { plain, finding, warnings, endings, differences, figures, trust } = found;
  const leads = plain === undefined && differences.length === 0;
  return (
    <>
      {plain && <p class="headline">{plain}</p>}
      {differences.map(({ name, baseline, gap, verdict, isClear, meaning }) => (
        <div key={name} class={`difference${isClear ? ' clear' : ''}`}>
          <p class="note">
            {name}, against {baseline === 'baseline' ? 'the baseline' : baseline}
          </p>
          <p class="headline">
            <b>{gap}</b>{' '}
            <span class="verdict">
              {verdict}
              {work.value === 'working' && ', so far'}
            </span>
          </p>
          <p>{meaning}</p>
        </div>
      ))}
      {leads && <p class="headline long">{finding}</p>}
      {warnings.map((warning) => (
        <Warning key={warning}>
          <b>Warning.</b> {warning}
        </Warning>
      ))}
      {endings.length > 0 && <Endings endings={endings} />}
      {figures.length > 0 && (
        <dl class="key-figures">
          {figures.map(([name, value, detail]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <b>{value}</b> <span>{detail}</span>
              </dd>
            </div>
          ))}
        </dl>
      )}
      <Offers offers={found.offers} />
      <p class="note">{trust}</p>
      {!leads && (
        <p class="note">
          <b>In full:</b> {finding}
        </p>
      )}
    </>
  );
}

function Status() {
  if (work.value === 'working') {
    return (
      <Working progress={progress.value} idle="Working…">
        <button type="button" name="stop" onClick={stop}>
          Stop
        </button>
      </Working>
    );
  }
  return (
    <div class="working">
      {work.value === 'done' && (
        <span class="note">Done{answer.value?.games && `: ${plural(answer.value.played, 'game')}`}</span>
      )}
      {work.value === 'stopped' && (
        <button type="button" onClick={ask}>
          Stopped. Start again
        </button>
      )}
    </div>
  );
}

export function AnswerTop() {
  const [found, trouble] = [answer.value, problem.value];
  const { question, vary, target } = settings.value;
  // The form itself says what a search still lacks.
  const isUnasked = Object.entries({ vary, target }).some(
    ([key, texts]) => trouble?.where?.[0] === key && Object.keys(texts).length === 0,
  );
  return (
    <section id="answer" aria-label="The answer" data-work={work.value}>
      <div class="asking">
        <Questions />
        <Status />
      </div>
      {question === 'tune' && form.value && <Tuning form={form.value} />}
      {trouble && !isUnasked && (
        <Trouble problem={trouble}>
          {question !== 'run' && !trouble.where && !trouble.place && (
            <button type="button" onClick={() => change({ question: 'run' })}>
              Simulate instead
            </button>
          )}
        </Trouble>
      )}
      <div class={`findings${isCurrent.value ? '' : ' stale'}`} aria-live="polite" aria-busy={work.value === 'working'}>
        {found && (isCurrent.value || work.value === 'working') && <Findings found={found} />}
      </div>
    </section>
  );
}

/** Keeps the answer in sight while the page is scrolled past it. */
export function Glance() {
  const [hidden, setHidden] = useState(true);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => setHidden(entries[entries.length - 1].isIntersecting), {
      rootMargin: '90px 0px 9999px',
    });
    watcher.observe(document.querySelector('.asking') ?? document.body);
    return () => watcher.disconnect();
  }, []);
  const found = answer.value;
  const [difference] = found?.differences.slice(-1) ?? [];
  const text =
    problem.value?.message ??
    (difference
      ? `${difference.name}: ${difference.gap && `${difference.gap}. `}${difference.verdict}.`
      : (found?.plain ?? found?.finding));
  if (hidden || work.value === 'stopped' || text === undefined) return null;
  return (
    <button type="button" class="glance" onClick={() => document.querySelector('#answer')?.scrollIntoView()}>
      <span class={isCurrent.value || problem.value ? '' : 'stale'}>{text}</span>
    </button>
  );
}
