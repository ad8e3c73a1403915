// Looking at another candidate than the one that an agent plays.

import type { Candidate, Frame, Reasons, Thoughts } from "../engine/protocol.ts";

export interface Picked {
  /** Its index among the candidates. */
  place: number;
  candidate?: Candidate;
  /** Whether it is not the agent's own move. */
  isOther: boolean;
  reasons: Reasons | null;
  /** With that move drawn on it. */
  frame: Frame;
}

/** The candidate at `wanted`, or else the agent's own move. */
export function pick(frame: Frame, thoughts: Thoughts, wanted: number | null): Picked {
  const chosen = thoughts.candidates.findIndex(({ isChosen }) => isChosen);
  const place = wanted ?? chosen;
  const candidate = thoughts.candidates[place];
  if (!candidate || place === chosen) {
    return {
      place: Math.max(place, 0),
      candidate,
      isOther: false,
      reasons: thoughts.reasons,
      frame,
    };
  }
  const { reasons, aim } = candidate;
  return { place, candidate, isOther: true, reasons, frame: { ...frame, falling: null, aim } };
}
