/** A game's steps, with its dice drawn. */
import type { Step, ToldLine } from '../../protocol.js';

/** By face: where its pips are, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function Die({ face, withPips }: { face: string; withPips: boolean }) {
  if (!withPips) return <span class="die">{face}</span>;
  return (
    <svg class="die" viewBox="0 0 28 28" role="img" aria-label={face}>
      {PIPS[Number(face) - 1].map((place) => (
        <circle key={place} cx={7 + 7 * (place % 3)} cy={7 + 7 * Math.floor(place / 3)} r="2.6" />
      ))}
    </svg>
  );
}

function Line({ line: { text, kind, dice } }: { line: ToldLine }) {
  if (dice === undefined) return <p class={kind}>{text}</p>;
  return (
    <p class="roll">
      <span>{dice.roller} rolls</span>
      {dice.groups.map(({ name, faces, result }, at) => {
        const withPips = faces.every((face) => /^[1-6]$/.test(face)) && !/d(?!6\b)\d/.test(name);
        return (
          <span key={at} class="handful">
            {name && <span class="note">{name}</span>}
            {faces.map((face, index) => (
              <Die key={index} face={face} withPips={withPips} />
            ))}
            {result && <span class="note">{result}</span>}
          </span>
        );
      })}
    </p>
  );
}

/** The latest comes first, so that it stays next to the controls. */
export function Story({ steps, fresh = 1 }: { steps: readonly Step[]; fresh?: number }) {
  return (
    <ol class="story">
      {steps.toReversed().map(({ heading, status, lines }, at) => (
        <li key={heading} class={at < fresh ? 'fresh' : ''}>
          <p>
            <b>{heading}</b> <span class="note">{status}</span>
          </p>
          {lines.map((line, index) => (
            <Line key={index} line={line} />
          ))}
        </li>
      ))}
    </ol>
  );
}
