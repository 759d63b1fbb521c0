// What a program finds on `me`, for editors.

/** A guess, with its exact and misplaced. */
type Clue = [guess: string, exact: number, misplaced: number];

interface AnyNode {
  name: string;
  /** All the nodes, in the same order everywhere. */
  nodes: string[];
  /** The other nodes. */
  peers: string[];
  /** In onMessage, the node that sent it. */
  sender: string;
  /** JSON values that survive a restart, as they were when the last handler ended. */
  disk: Record<string, any>;
  /** Sends a copy, as JSON. `to` may be left out where there is one peer. */
  send(message: unknown, to?: string): void;
  /** Has onTimer called with this name. It replaces a running timer of that name. */
  setTimer(name: unknown, ms: number): void;
  cancelTimer(name: unknown): void;
  /** Your own fields, and those that the handout names. */
  [field: string]: any;
}

interface Me extends AnyNode {
  /** Tells the node's user. It is never lost. */
  report(report: { kind: string; [field: string]: unknown }): void;
}

/** `me` in Guess Four. */
interface Player extends AnyNode {
  secret: string;
  /** Whether it guesses first. */
  opens: boolean;
  /** The guesses that each side may make. */
  limit: number;
  /** Tells the main thread of one of its own turns. It is never lost. */
  report(turn: number, guess: string, exact: number, misplaced: number): void;
  score(secret: string, guess: string): [exact: number, misplaced: number];
  /** All the codes that fit, lowest first. */
  fitting(clues: (string | number)[][]): string[];
  /** The lowest code that fits. */
  suggest(clues: (string | number)[][]): string;
}

/** What it is given shows beside the step that printed it. */
declare const console: { log(...values: unknown[]): void };
