// A place in the lineup, with all that is known of the agent in it.

import { isBuiltIn, located, type Player } from "../agents.ts";
import type { AgentDescription, Weight } from "../engine/protocol.ts";
import { shared } from "../engine/shared.ts";
import { Scorer } from "../Scorer.ts";

export interface Seat {
  /** It stays the same while the agent's weights are edited. */
  key: number;
  player: Player;
  /** What Reset goes back to. */
  original: Player;
  description: AgentDescription;
  /** The ends of its weights' sliders. */
  reach: number;
  /** Why it cannot play the game that is watched. It keeps its place all the same. */
  fault: string | null;
  scorer: Scorer;
}

let seatsMade = 0;

/** The round number that is next above the largest weight. */
function reachOf(weights: Weight[]): number {
  const largest = 1.2 * Math.max(0, ...weights.map(({ weight }) => Math.abs(weight))) || 1;
  const power = 10 ** Math.floor(Math.log10(largest));
  return power * ([1, 2, 4].find((digit) => digit * power >= largest) ?? 10);
}

export async function seatFor(wanted: Player): Promise<Seat> {
  const player = await located(wanted);
  const description = await shared.ask("describe", { agent: player });
  const isChangedBuiltIn = player.weights !== undefined && isBuiltIn(player.name);
  return {
    key: seatsMade++,
    player,
    original: isChangedBuiltIn ? { name: player.name } : player,
    description,
    reach: reachOf(description.weights ?? []),
    fault: null,
    scorer: new Scorer(),
  };
}

/** The same seat with another version of its agent. A slider's ends move only if they must. */
export async function withPlayer(seat: Seat, wanted: Player): Promise<Seat> {
  const player = await located(wanted);
  const description = await shared.ask("describe", { agent: player });
  const weights = description.weights ?? [];
  const fits = weights.every(({ weight }) => Math.abs(weight) <= seat.reach);
  return { ...seat, player, description, reach: fits ? seat.reach : reachOf(weights) };
}
