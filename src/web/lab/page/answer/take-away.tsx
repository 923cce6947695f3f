import { useState } from 'preact/hooks';
import { EXPERIMENT_FILE } from '../../../../report/lab/content.js';
import { answer, desk, isCurrent } from '../asking.js';
import { asset } from '../assets.js';
import { saveCode, savePage, saveText } from '../saving.js';
import { game, hash, original } from '../state.js';

export function TakeAway() {
  const [news, setNews] = useState('');
  const link = location.href.replace(/#.*/s, '') + hash.value;
  const copy = () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => setNews('The link is copied.'),
        () => setNews('This browser will not copy it. Select the link, and copy it yourself.'),
      );
  const fetchFile = (name: string) => {
    const assets = {
      reportStyles: asset('reportStyles'),
      reportScript: asset('reportScript'),
      charts: asset('charts'),
    };
    desk.call(
      game.value,
      'file',
      { name, games: answer.value?.games, assets },
      {
        onResult: (text) => saveText(name, text),
        onProblem: ({ message }) => setNews(message),
      },
    );
  };
  const button = (name: string, title = name) => (
    <button key={name} type="button" name={name} disabled={!isCurrent.value} onClick={() => fetchFile(name)}>
      {title}
    </button>
  );
  const needsCode = game.value.builtIn === undefined || game.value.strategyFiles.length > 0;
  return (
    <section id="take-away" aria-labelledby="take-away-title">
      <h2 id="take-away-title">Take it away</h2>
      <dl class="offers">
        <dt>A link with these settings</dt>
        <dd>
          <p class="link">
            <input
              type="text"
              name="link"
              readOnly
              value={link}
              aria-label="The link"
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <button type="button" onClick={copy}>
              Copy
            </button>
          </p>
          <p class="note">
            {location.protocol === 'file:' &&
              'It works on this device. For someone else, put the page on the web, or save it below and send that. '}
            {game.value !== original.value && 'A link never carries edits to the code.'}
          </p>
        </dd>
        <dt>This page, with these settings{game.value !== original.value && ' and the edited code'}</dt>
        <dd>
          <button type="button" name="save-page" onClick={savePage}>
            Save a copy to send
          </button>
        </dd>
        <dt>The answer, to read or for a spreadsheet</dt>
        <dd class="links">
          {button('report.html', 'The report')}
          {answer.value?.tables.map((name) => button(name))}
        </dd>
        <dt>For the same figures from the command line</dt>
        <dd class="links">
          {button(EXPERIMENT_FILE)}
          {needsCode && (
            <button type="button" name="save-code" onClick={saveCode}>
              The code that it needs
            </button>
          )}
        </dd>
      </dl>
      <p class="note" role="status">
        {news}
      </p>
    </section>
  );
}
