/** Where answers come from: a keyboard, or a pipe or file. */
export interface AnswerSource {
  /** Shows the prompt and waits for a line. Undefined is the end of the input. A `secret` line is never shown. */
  read(prompt: string, secret: boolean): Promise<string | undefined>;
  close(): void;
}
