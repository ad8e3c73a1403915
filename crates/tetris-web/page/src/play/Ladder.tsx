// The choice of an opponent: the usual rival at any pace, or a rung of the ladder.

import type { VNode } from "preact";
import { Menu } from "../parts/Menu.tsx";
import type { Table } from "./Table.ts";

export function Ladder({ table }: { table: Table }): VNode {
  const { rival, ladder } = table.description;
  const choose = (value: string): Promise<void> =>
    table.setUp(table.game.value, ladder.find(({ number }) => String(number) === value) ?? null);
  return (
    <Menu aria-label="Opponent" value={String(table.rung.value?.number ?? "")} onChoose={choose}>
      <option value="">{rival}, at a pace of your choice</option>
      <optgroup label="The ladder">
        {ladder.map(({ number, agent, pps, rating }) => (
          <option key={number} value={number}>
            {`Rung ${number}: ${agent} at ${pps} a second, rated ${rating}`}
          </option>
        ))}
      </optgroup>
    </Menu>
  );
}
