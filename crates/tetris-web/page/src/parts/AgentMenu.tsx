// A choice among the built-in agents and the visitor's own.

import type { VNode } from "preact";
import { isOwn, isSamePlayer, type Player, shelf, titleOf } from "../agents.ts";
import { catalogue } from "../engine/shared.ts";
import { Menu } from "./Menu.tsx";

interface Props {
  player: Player;
  onChoose: (player: Player) => Promise<void>;
}

export function AgentMenu({ player, onChoose }: Props): VNode {
  const others = shelf.value.filter((other) => !isSamePlayer(other, player));
  const own = isOwn(player) ? [...others, player] : others;
  // A built-in agent's value is its name, and that of an own one its place in the list.
  const choose = (value: string): Promise<void> => onChoose(own[Number(value)] ?? { name: value });
  const labelOf = (each: Player, place: number): string => {
    const namesakes = own.slice(0, place).filter((other) => titleOf(other) === titleOf(each));
    return namesakes.length ? `${titleOf(each)} (${namesakes.length + 1})` : titleOf(each);
  };
  const builtIn = catalogue.agents.map(({ name, about }) => (
    <option key={name} title={about}>
      {name}
    </option>
  ));
  const isListed = catalogue.agents.some(({ name }) => name === player.name);
  return (
    <Menu
      aria-label="Agent"
      value={isOwn(player) ? String(others.length) : player.name}
      onChoose={choose}
    >
      {own.length > 0 && (
        <optgroup label="Yours">
          {own.map((each, place) => (
            <option key={place} value={place}>
              {labelOf(each, place)}
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="Built in">
        {builtIn}
        {!isOwn(player) && !isListed && <option>{player.name}</option>}
      </optgroup>
    </Menu>
  );
}
