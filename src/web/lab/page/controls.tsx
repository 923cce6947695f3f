/** Small parts that every tab uses. */
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import type { Problem, Progress } from '../protocol.js';
import { tab } from './state.js';

export function Warning({ children }: { children: ComponentChildren }) {
  return <p class="warning">{children}</p>;
}

export function Trouble({ problem, children }: { problem: Problem; children?: ComponentChildren }) {
  return (
    <div class="trouble" role="alert">
      <p>{problem.message}</p>
      <p class="links">
        {problem.place && tab.value !== 'code' && (
          <button
            type="button"
            onClick={() => {
              tab.value = 'code';
            }}
          >
            Open the code
          </button>
        )}
        {children}
      </p>
    </div>
  );
}

export function Working({
  progress,
  idle,
  children,
}: {
  progress?: Progress;
  idle: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="working">
      <progress value={progress?.part ?? 0} aria-label="Progress" />
      <span class="note">{progress?.text ?? idle}</span>
      {children}
    </div>
  );
}

export interface Described {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

interface RowProps {
  label: ComponentChildren;
  /** Below the label. */
  help?: ComponentChildren;
  fault?: string;
  marked?: boolean;
  /** The control takes a line of its own. */
  wide?: boolean;
  children(described: Described): ComponentChildren;
}

/** A control with its label, its meaning, and whatever is wrong with its value. */
export function Row({ label, help, fault, marked, wide, children }: RowProps) {
  const id = useId();
  return (
    <div class={`row${marked ? ' changed' : ''}${wide ? ' stacked' : ''}`}>
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': fault !== undefined })}
      <div id={`${id}-about`} class="about">
        {fault !== undefined && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {help && <div class="note">{help}</div>}
      </div>
    </div>
  );
}

interface TextProps extends Partial<Described> {
  name: string;
  value: string;
  placeholder?: string;
  onText(text: string): void;
}

export function TextBox({ onText, ...rest }: TextProps) {
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget }) => onText(currentTarget.value)}
      {...rest}
    />
  );
}

interface MenuProps extends Partial<Described> {
  name: string;
  'aria-label'?: string;
  value: string;
  options: readonly (readonly [value: string, title: string])[];
  onPick(value: string): void;
}

/** A value that is not among the options is shown all the same, so that the menu never says what is not so. */
export function Menu({ options, onPick, ...rest }: MenuProps) {
  const all = options.some(([value]) => value === rest.value) ? options : [...options, [rest.value, rest.value]];
  return (
    <select onChange={({ currentTarget }) => onPick(currentTarget.value)} {...rest}>
      {all.map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

interface TickProps {
  name: string;
  on: boolean;
  onTick(on: boolean): void;
  children: ComponentChildren;
}

export function Tick({ name, on, onTick, children }: TickProps) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} checked={on} onChange={({ currentTarget }) => onTick(currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

interface StepperProps extends TextProps {
  /** For the buttons. */
  title: string;
  /** Nothing where there is no step that way. */
  next(direction: 1 | -1): string | undefined;
}

export function Stepper({ title, next, ...box }: StepperProps) {
  const step = (direction: 1 | -1) => {
    const text = next(direction);
    if (text !== undefined) box.onText(text);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  };
  // The arrow keys do what the buttons do, so a keyboard need not stop at them.
  const button = (direction: 1 | -1) => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${direction > 0 ? 'Raise' : 'Lower'} ${title}`}
      aria-disabled={next(direction) === undefined}
      onClick={() => step(direction)}
    >
      {direction > 0 ? '+' : '−'}
    </button>
  );
  return (
    <span class="stepper">
      {button(-1)}
      <TextBox {...box} {...{ onKeyDown }} />
      {button(1)}
    </span>
  );
}
