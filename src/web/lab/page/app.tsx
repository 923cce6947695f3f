import { useState } from 'preact/hooks';
import { AnswerTop, Glance } from './answer/answer.js';
import { DetailsView } from './answer/details.js';
import { TakeAway } from './answer/take-away.js';
import { details, detailsAreCurrent, form, leftOut } from './asking.js';
import { asset, content } from './assets.js';
import { CodeTab } from './code/code-tab.js';
import { Warning } from './controls.js';
import { Compare } from './form/compare.js';
import { SettingsForm } from './form/settings-form.js';
import { OddsTab } from './odds-tab.js';
import { PlayTab } from './play/play-tab.js';
import { ReplayTab } from './play/replay-tab.js';
import { chooseGame, game, linkWarning, original, settings, TABS, tab } from './state.js';

function GameMenu() {
  const groups = [...new Set(content.games.map(({ group }) => group))];
  return (
    <label class="game-menu">
      Game
      <select
        name="which-game"
        value={original.value.id}
        onChange={({ currentTarget }) => chooseGame(content.games[currentTarget.selectedIndex])}
      >
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {content.games
              .filter((each) => each.group === group)
              .map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

function Heading() {
  const { description } = settings.value.more;
  const about = typeof description === 'string' ? description : form.value?.about;
  return (
    <header>
      <div class="masthead">
        <h1>
          {form.value?.title ?? original.value.title}
          {game.value !== original.value && <span class="tag">code edited</span>}
        </h1>
        {content.games.length > 1 && <GameMenu />}
      </div>
      <p class="question">{about || 'Change a rule, and see at once what it does to the game.'}</p>
      <details class="rulebook">
        <summary>How the game is played</summary>
        {form.value?.rulebook.map((paragraph, at) => (
          <p key={at}>{paragraph}</p>
        ))}
      </details>
      {linkWarning.value && <Warning>{linkWarning.value}</Warning>}
      {leftOut.value.length > 0 && (
        <Warning>
          These settings are left out, as this game has nothing of that name: {leftOut.value.join(', ')}.
        </Warning>
      )}
      <nav aria-label="Parts of the lab">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            aria-current={tab.value === name ? 'page' : undefined}
            onClick={() => {
              tab.value = name;
            }}
          >
            {TABS[name]}
          </button>
        ))}
      </nav>
    </header>
  );
}

function Footer() {
  const [licences, setLicences] = useState('');
  return (
    <footer class="note">
      <p>Made with dicesim {content.version}. Everything happens on this device, and nothing is sent anywhere.</p>
      <details onToggle={() => setLicences(asset('licences'))}>
        <summary>Licences</summary>
        <pre>{licences}</pre>
      </details>
    </footer>
  );
}

function AnswerDetails() {
  return (
    <div class="below">
      {form.value && <Compare form={form.value} />}
      {details.value && <DetailsView details={details.value} stale={!detailsAreCurrent.value} />}
      <TakeAway />
    </div>
  );
}

export function App() {
  const Part = { answer: AnswerTop, play: PlayTab, replay: ReplayTab, code: CodeTab, odds: OddsTab }[tab.value];
  return (
    <main>
      <Heading />
      <div class={`bench ${tab.value}`}>
        <div class="lead">
          <Part key={original.value.id} />
        </div>
        {tab.value !== 'odds' && <SettingsForm key={original.value.id} />}
        {tab.value === 'answer' && <AnswerDetails />}
      </div>
      <Footer />
      {tab.value === 'answer' && <Glance key={original.value.id} />}
    </main>
  );
}
