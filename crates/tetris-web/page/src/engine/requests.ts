// The generated protocol, arranged by the name of each request.

import type { Failure, Reply, Request } from "./protocol.ts";

export type Bytes = Uint8Array<ArrayBuffer>;
/** `[x, y]`, from the bottom left. */
export type Cells = [number, number][];
export type Changes = [path: string, value: string][];

type NamesOf<Union> = Union extends unknown ? keyof Union : never;
type Under<Union, Name extends string> = Union extends Record<Name, infer Inner> ? Inner : never;

export type RequestName = NamesOf<Request>;
export type Fields<Name extends RequestName> = Under<Request, Name>;
export type Value<Name extends RequestName> = Under<Reply, Name>;

/** A reply's value, with the bytes that came beside it. */
export interface Answer<T> {
  value: T;
  parts: Bytes[];
  /** How long the engine worked on it, without the way there and back. */
  seconds: number;
}

export type Outcome<T> = Answer<T> | { failure: Failure };
