// Who is watched, and in which game: all that a link to this screen holds.

import type { Agent, Game } from "../engine/requests.ts";
import { catalogue, shared } from "../engine/shared.ts";
import { gameOfLink, linkOfGame, variantOf, withOption } from "../games.ts";
import type { Pairs } from "../link.ts";

export interface Cast {
  agents: Agent[];
  game: Game;
}

export const MOST_AGENTS = 4;

const USUAL: Record<string, string[]> = {
  research: ["genetic", "lame", "dt-20"],
  guideline: ["duelist", "planner"],
  hatetris: ["well-weights", "dt-20"],
};

export function usualAgents(game: Game): Agent[] {
  const names = Object.entries(USUAL).find(([variant]) => variant === variantOf(game))?.[1];
  return (names ?? ["dt-20"]).map((name) => ({ name }));
}

/** Weights from a link must not pass for a built-in agent. */
export function titleOf({ name, weights, file }: Agent): string {
  const isKnown = catalogue.value.agents.some((known) => known.name === name);
  return (weights ?? file) !== undefined && isKnown ? `${name}, changed` : name;
}

/** A link that names no game gets the one that its agents were made for. */
export async function castOf(pairs: Pairs): Promise<Cast> {
  const agents: Agent[] = [];
  const rest: Pairs = [];
  for (const [key, value] of pairs) {
    const last = agents.at(-1);
    if (key === "agent") agents.push({ name: value });
    else if (key !== "weights" && key !== "file") rest.push([key, value]);
    else if (last && (last.weights ?? last.file) === undefined) last[key] = value;
    else agents.push({ name: "shared", [key]: value });
  }
  if (agents.length > MOST_AGENTS) throw new Error(`it names more than ${MOST_AGENTS} agents`);
  let game = gameOfLink(rest, "0");
  if (!game.options.variant && !game.options.size) {
    for (const agent of agents) game = await gameFor(agent, game);
  }
  return { agents: agents.length ? agents : usualAgents(game), game };
}

export function pairsOf({ agents, game }: { agents: Agent[]; game?: Game }): Pairs {
  const own = ({ name, weights, file }: Agent): Pairs => [
    ["agent", name],
    ...(weights ? [["weights", weights] as [string, string]] : []),
    ...(file ? [["file", file] as [string, string]] : []),
  ];
  return [...(game ? linkOfGame(game) : []), ...agents.flatMap(own)];
}

/** The same agent without its file, if it is weights that a link can hold. */
export async function portable(agent: Agent): Promise<Agent> {
  const { toml } = await shared.ask("describe", { agent });
  return agent.file && toml ? { name: agent.name, weights: toml } : agent;
}

/** `game`, or else the one that `agent` was made for. */
async function gameFor(agent: Agent, game: Game): Promise<Game> {
  const made = await shared.ask("describe", { agent });
  if (made.game !== "research") {
    const own = { ...game, options: { variant: made.game } };
    return made.game === variantOf(game) ? game : own;
  }
  return made.size && variantOf(game) === "research" ? withOption(game, "size", made.size) : game;
}

/** Puts `agent` at `place`, in a game that suits it. Those who cannot play that one leave. */
export async function withAgent(cast: Cast, place: number, agent: Agent): Promise<Cast> {
  const game = await gameFor(agent, cast.game);
  const agents = cast.agents.toSpliced(place, 1, agent);
  const canPlay = (other: Agent): Promise<boolean> =>
    shared.ask("watch", { id: 0, agents: [other], game }).then(
      () => true,
      () => other === agent,
    );
  const stay = await Promise.all(agents.map(canPlay));
  return { agents: agents.filter((_, each) => stay[each]), game };
}
