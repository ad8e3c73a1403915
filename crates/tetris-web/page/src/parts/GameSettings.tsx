// A game's options and its seed.

import type { VNode } from "preact";
import type { Game, GameDescription } from "../engine/protocol.ts";
import { descriptionOf, gameNamed, optionsOf, withOption } from "../games.ts";
import { SettingRow } from "./SettingRow.tsx";

interface Props {
  game: Game;
  /** The games that can be chosen here, on a screen that has no other way to choose. */
  choice?: GameDescription[];
  /** Options that mean nothing on this screen. */
  without?: string[];
  /** If it fails, the change is refused. */
  onChange: (game: Game) => Promise<void>;
}

const SEED = {
  name: "seed",
  help: "Decides the pieces.",
  range: "0 or more",
  offered: [],
  isChoice: false,
};

export function GameSettings({ game, choice, without = [], onChange }: Props): VNode {
  const { name, about } = descriptionOf(game);
  const offered = choice?.map((each) => each.name);
  return (
    <>
      {offered && (
        <SettingRow
          setting={{ name: "game", value: name, help: about, range: "", offered, isChoice: true }}
          onChange={(other) => onChange(gameNamed(other, game.seed))}
        />
      )}
      {optionsOf(game)
        .filter((setting) => !without.includes(setting.name))
        .map((setting) => (
          <SettingRow
            key={`${name} ${setting.name}`}
            setting={setting}
            onChange={(value) => onChange(withOption(game, setting.name, value))}
          />
        ))}
      <SettingRow
        setting={{ ...SEED, value: game.seed }}
        onChange={(seed) => onChange({ ...game, seed, number: 0 })}
      />
    </>
  );
}
