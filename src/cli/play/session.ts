import { withPlan } from '../../analysis/job.js';
import { playerNames } from '../../analysis/replay.js';
import { identityOf } from '../../analysis/sampled/cell-result.js';
import { limits } from '../../engine/limits.js';
import { grouped, plural } from '../../engine/words.js';
import { type StrategySpec, searches } from '../../experiment/experiment.js';

import { searchSpec } from '../../experiment/searching.js';
import { resultText } from '../../report/words/game-result.js';
import { lineupLabel } from '../../report/words/labels.js';
import { rulebook } from '../../report/words/rulebook.js';
import type { GameResult } from '../../sim/game-result.js';
import { ownStrategies } from '../../strategies/catalogue.js';

import { openAdviser } from './adviser.js';
import { playByComputer, RESULTS_SHOWN } from './computer-games.js';
import type { Dialogue } from './console/dialogue.js';
import { type Advise, HandGame } from './hand-game.js';
import { askAgain, askCount, askMode, type Mode } from './menus.js';
import { resultStyle } from './result-style.js';
import { Scoreboard } from './scoreboard.js';
import { askSeats, type Seat } from './seating.js';
import { askPlayerCount, type Setting, type Watch } from './setting.js';

/** Who plays by hand, and under which rules. */
interface Company {
  setting: Setting;
  seats: Seat[];
  advise?: Advise;
}

function withSearchIn(setting: Setting, seats: readonly Seat[]): Setting {
  const { strategies, cells } = setting.plan;
  const lineup = cells[0].lineup.map((usual, seat) => (seats[seat].searches ? strategies.length : usual));
  return withPlan(setting, { strategies: [...strategies, searchSpec(setting)], cells: [{ ...cells[0], lineup }] });
}

/** Games of one setting, by hand or by the computer, until the person has had enough. Game g is game g of the seed. */
export class Session {
  private readonly byHand = new Scoreboard();
  private readonly byComputer = new Scoreboard();
  private company: Company | undefined;

  constructor(
    private readonly dialogue: Dialogue,
    private readonly setting: Setting,
    private readonly host: string,
    private readonly watch: Watch,
    private readonly hints: boolean,
  ) {}

  get tally(): string[] {
    const { facts } = this.setting.plan;
    return [...this.byHand.lines('Tally by hand', facts), ...this.byComputer.lines('Tally by the computer', facts)];
  }

  async run(): Promise<void> {
    const { dialogue } = this;
    dialogue.screen.paragraph(`How to play ${this.setting.plan.facts.title}`, 'strong');
    this.explainRules(this.setting);
    let mode = await askMode(dialogue, 'hand', false);
    for (;;) {
      if (mode === 'computer') await this.playByComputer();
      else await this.playByHand(mode === 'players');
      const canReseat =
        this.company !== undefined && (this.company.seats.length > 1 || this.company.setting !== this.setting);
      dialogue.screen.say();
      const again = await askAgain(dialogue, canReseat);
      if (again === false) return;
      const usual: Mode = mode === 'computer' ? mode : 'hand';
      mode = again === true ? await askMode(dialogue, usual, canReseat) : again;
    }
  }

  private get played(): number {
    return this.byHand.games + this.byComputer.games;
  }

  private show(lines: readonly string[]): void {
    for (const line of ['', ...lines]) this.dialogue.screen.say(line);
  }

  /** Says only what the person has not been told yet. */
  private explainRules(setting: Setting): void {
    const { dialogue } = this;
    const told = dialogue.help;
    dialogue.help = [...rulebook(setting), ...setting.plan.warnings.map((warning) => `Warning: ${warning}`)];
    for (const line of dialogue.help) if (!told.includes(line)) dialogue.screen.say(line);
  }

  private async gatherCompany(): Promise<Company> {
    const setting = await askPlayerCount(this.dialogue, this.setting, this.watch);
    this.explainRules(setting);
    const { cells, strategies } = setting.plan;
    const [{ players, lineup }] = cells;
    const usual: StrategySpec | undefined = strategies[lineup[1]];
    const offersSearch =
      usual !== undefined && !searches(usual) && !('search' in ownStrategies(setting.sources.game(setting.plan.game)));
    const seats = await askSeats(this.dialogue, this.host, players, usual?.label, offersSearch);
    const seated = seats.some((seat) => seat.searches) ? withSearchIn(setting, seats) : setting;
    const advise = this.hints ? await openAdviser(this.dialogue.screen, seated, seats, this.watch) : undefined;
    return { setting: seated, seats, advise };
  }

  private async playByHand(reseat: boolean): Promise<void> {
    if (this.company === undefined || reseat) this.company = await this.gatherCompany();
    const { setting, seats, advise } = this.company;
    const game = this.played + 1;
    this.dialogue.screen.paragraph(`Game ${grouped(game)}`, 'strong');
    const result = await new HandGame(this.dialogue, setting, seats, game, advise).play();
    this.byHand.addGame(
      seats.map(({ name }) => name),
      result,
    );
    this.show(this.tally);
  }

  private async playByComputer(): Promise<void> {
    const { dialogue, setting, played } = this;
    const { screen } = dialogue;
    const { plan } = setting;
    const [cell] = plan.cells;
    const identity = identityOf(plan, cell);
    const names = cell.players === 1 ? ['Computer'] : playerNames(identity, cell.players);
    const count = await askCount(dialogue, limits.gamesPerCell - played);
    const lineup = lineupLabel(identity) || (cell.players > 1 ? `${cell.players} players` : '');
    const shown = count > RESULTS_SHOWN ? ` Here are the first ${RESULTS_SHOWN}.` : '';
    screen.paragraph(`The computer plays ${plural(count, 'game')}${lineup && `: ${lineup}`}.${shown}`, 'strong');

    const show = (game: number, result: GameResult) =>
      screen.say(`  Game ${grouped(game)}: ${resultText(result, names, plan.facts)}`, resultStyle(result, [0]));
    const tally = await this.watch((options) => playByComputer(setting, { first: played + 1, count }, show, options));
    this.byComputer.addTally(names, tally);
    if (tally.games < count) {
      const why = dialogue.signal.aborted
        ? 'Interrupted'
        : 'Most games reach the step limit (--max-steps), so play stops';
      screen.paragraph(`${why} after ${plural(tally.games, 'game')}.`, 'notice');
    }
    await dialogue.leaveIfInterrupted();
    const batch = new Scoreboard();
    batch.addTally(names, tally);
    this.show(batch.lines('Total', plan.facts));
    if (played > 0) this.show(this.tally);
  }
}
