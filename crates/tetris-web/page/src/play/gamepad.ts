// Gamepads, while the Play screen is shown. A browser sends no events for their buttons, so they are
// read in every frame.

import { attempt } from "../notices.ts";
import { everyFrame } from "../work.ts";
import { PAUSE, RESTART } from "./keys.ts";
import type { Table } from "./Table.ts";

/** By the numbers of the standard layout. The two turns lie where a NES pad has A and B. */
const BUTTONS: Record<number, string> = {
  0: "TurnBack",
  1: "Turn",
  2: "TurnBack",
  3: "HalfTurn",
  4: "Hold",
  5: "Hold",
  8: RESTART.name,
  9: PAUSE.name,
  12: "HardDrop",
  13: "SoftDrop",
  14: "Left",
  15: "Right",
};

/** How far a stick is pushed before it counts. Many copies of old pads report their cross as a stick. */
const PUSHED = 0.6;

function heldOn(pad: Gamepad): string[] {
  const held = pad.buttons.flatMap(({ pressed }, number) => (pressed && BUTTONS[number]) || []);
  const [across = 0, down = 0] = pad.axes;
  if (across < -PUSHED) held.push("Left");
  if (across > PUSHED) held.push("Right");
  if (down > PUSHED) held.push("SoftDrop");
  return held;
}

function press(table: Table, name: string): void {
  const phase = table.phase.value;
  if (name === PAUSE.name && phase === "running") table.pause();
  else if (name === PAUSE.name && phase !== "over") table.resume();
  else if (name === PAUSE.name || name === RESTART.name) attempt(table.restart());
  else if (table.controls.value.some((control) => control.name === name)) table.press(name);
}

/** Gives every gamepad to `table`, until the function that it returns is called. */
export function listenToGamepads(table: Table): () => void {
  let before = new Set<string>();
  const read = (): void => {
    const held = new Set(navigator.getGamepads().flatMap((pad) => (pad ? heldOn(pad) : [])));
    for (const name of before) if (!held.has(name)) table.release(name);
    for (const name of held) if (!before.has(name)) press(table, name);
    before = held;
  };
  // Some browsers offer gamepads only to a page that came by HTTPS or from this machine.
  return everyFrame(() => "getGamepads" in navigator, read);
}
