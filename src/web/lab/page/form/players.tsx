import { isSolving, without } from '../../../../experiment/lab-settings.js';
import type { Form } from '../../protocol.js';
import { Menu, Row, Tick } from '../controls.js';
import { change, changeMore, settings } from '../state.js';
import { faultAbout } from './faults.js';
import { StrategyPicker } from './strategy-picker.js';

const SEVERAL = ' several';
const PERFECT = ' perfect';

const sweptOn = (side: string) =>
  Object.fromEntries(
    Object.entries(settings.value.sweep).flatMap(([name, values]) =>
      name.startsWith(`${side}.`) ? [[name.slice(side.length + 1), values]] : [],
    ),
  );

function Seats({ form }: { form: Form }) {
  const { question, others } = settings.value;
  // A search takes one line-up.
  const strategies = settings.value.strategies.slice(0, question === 'tune' ? 1 : undefined);
  const more = without(settings.value.more, ...(question === 'tune' ? ['seats', 'opponents', 'roundRobin'] : []));
  const usual = form.strategies[0].name;
  const rest = Array.from({ length: form.players - 1 }, (_, at) => others[at] ?? others.at(-1) ?? usual);
  const several = (title: string): [string, string][] => [[SEVERAL, title]];
  const lineups = more.seats !== undefined && several('several line-ups');
  const firsts = lineups || (strategies.length > 1 && several(`${strategies.length} compared`));
  const seconds =
    lineups ||
    (more.roundRobin === true && several('each of the others')) ||
    (more.opponents !== undefined && several('several'));
  return (
    <>
      <StrategyPicker
        form={form}
        label={form.players > 1 ? 'Player 1' : 'Strategy'}
        name="player1"
        value={firsts ? SEVERAL : (strategies[0] ?? usual)}
        extras={firsts || []}
        swept={sweptOn('strategy')}
        fault={faultAbout('strategies', 'seats')}
        onPick={(picked) => change({ strategies: [picked], more: without(more, 'seats', 'roundRobin', 'untilBest') })}
      />
      {rest.map((strategy, at) => (
        <StrategyPicker
          key={at}
          form={form}
          label={`Player ${at + 2}`}
          name={`player${at + 2}`}
          value={seconds ? SEVERAL : strategy}
          extras={seconds || []}
          swept={sweptOn('opponent')}
          fault={at === 0 ? faultAbout('opponents') : undefined}
          onPick={(picked) =>
            change({ others: rest.with(at, picked), more: without(more, 'seats', 'opponents', 'roundRobin') })
          }
        />
      ))}
    </>
  );
}

function Opponent({ form }: { form: Form }) {
  const { question, others, more } = settings.value;
  return (
    <StrategyPicker
      form={form}
      label="Against"
      name="player2"
      value={question === 'solve' ? PERFECT : (others[0] ?? form.strategies[0].name)}
      extras={[[PERFECT, 'best play', 'Both sides play as well as can be']]}
      fault={faultAbout('opponents')}
      onPick={(picked) =>
        change(
          picked === PERFECT
            ? { question: 'solve' }
            : { question: 'respond', others: [picked], more: without(more, 'opponents') },
        )
      }
    />
  );
}

function Aim({ form }: { form: Form }) {
  const { maximize, minimize } = settings.value.more;
  const options = form.measures.flatMap(({ name, title }): [string, string][] => [
    [`maximize ${name}`, `Highest ${title}`],
    [`minimize ${name}`, `Lowest ${title}`],
  ]);
  const onPick = (picked: string) => {
    const [direction, measure] = picked.split(/ (.*)/s);
    changeMore({ maximize: '', minimize: '', ...(measure && { [direction]: measure }) });
  };
  return (
    <Row
      label="Aim"
      help="What the answer measures, and what counts as better."
      fault={faultAbout('maximize', 'minimize')}
      marked={Boolean(maximize ?? minimize)}
    >
      {(described) => (
        <Menu
          name="aim"
          value={maximize ? `maximize ${maximize}` : minimize ? `minimize ${minimize}` : ''}
          options={[['', `${form.aim} (usual)`], ...options]}
          onPick={onPick}
          {...described}
        />
      )}
    </Row>
  );
}

export function Players({ form }: { form: Form }) {
  const { question, more } = settings.value;
  const [decides, solving, company] = [form.strategies.length > 0, isSolving(question), form.players > 1];
  return (
    <section aria-labelledby="players-title">
      <h2 id="players-title">Players</h2>
      {!decides && <p class="note">Nobody has anything to decide: the dice do it all.</p>}
      {decides && (solving ? company && <Opponent form={form} /> : <Seats form={form} />)}
      {company && !solving && !more.roundRobin && (
        <Tick name="swapSeats" on={more.swapSeats === true} onTick={(swapSeats) => changeMore({ swapSeats })}>
          Swap seats from game to game, so that going first helps nobody
        </Tick>
      )}
      <Aim form={form} />
    </section>
  );
}
