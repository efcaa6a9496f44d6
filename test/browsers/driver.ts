export const WINDOW = { width: 1440, height: 900 };

export interface Point {
  x: number;
  y: number;
}

/** The little that the walk needs of a browser. Each closes with the sandbox that it was started in. */
export interface Driver {
  goTo(url: string): Promise<unknown>;
  /** `script` is an expression. */
  evaluate<Result>(script: string): Promise<Result>;
  type(text: string): Promise<unknown>;
  press(key: "Enter" | "Escape"): Promise<unknown>;
  pressWithControl(letter: string): Promise<unknown>;
  /** Presses the button at the first point, and releases it at the last. */
  stroke(from: Point, ...through: Point[]): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
}
