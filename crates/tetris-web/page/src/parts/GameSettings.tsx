import type { VNode } from "preact";
import type { Game } from "../engine/requests.ts";
import { shared } from "../engine/shared.ts";
import { optionsOf, withOption } from "../games.ts";
import { SettingRow } from "./SettingRow.tsx";

interface Props {
  game: Game;
  /** Options that the screen has controls of its own for. */
  without?: string[];
  onChange: (game: Game) => void;
}

export function GameSettings({ game, without = [], onChange }: Props): VNode {
  const seed = {
    name: "seed",
    value: game.seed,
    help: "Decides the pieces.",
    range: "0 or more",
    offered: [],
    isChoice: false,
  };
  const change = async (name: string, value: string): Promise<void> => {
    const next = withOption(game, name, value);
    await shared.ask("watch", { id: 0, agents: [], game: next });
    onChange(next);
  };
  return (
    <>
      {[...optionsOf(game), seed]
        .filter(({ name }) => !without.includes(name))
        .map((setting) => (
          <SettingRow
            key={setting.name}
            setting={setting}
            onChange={(value) => change(setting.name, value)}
          />
        ))}
    </>
  );
}
