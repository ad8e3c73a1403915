import type { Steps } from "../engine/protocol.ts";

/** Only asks how the watched games stand. */
export const NO_STEPS: Steps = {
  startsNextGame: false,
  count: 0,
  byKeys: false,
  seconds: 0,
  chosen: null,
  wantsCandidates: false,
};
