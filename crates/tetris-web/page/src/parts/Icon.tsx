import type { VNode } from "preact";

const ON_BUTTONS = {
  play: "M7 4.5v15l12.5-7.5z",
  pause: "M8.5 5v14M15.5 5v14",
  step: "M6 5.5v13l9-6.5zM18.5 5.5v13",
  back: "M18 5.5v13L9 12zM5.5 5.5v13",
  again: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 9M19.5 4v5h-5",
  undo: "M9 5 4.5 9.5 9 14M4.5 9.5H15a4.75 4.75 0 0 1 0 9.5h-4",
  redo: "M15 5l4.5 4.5L15 14M19.5 9.5H9a4.75 4.75 0 0 0 0 9.5h6",
  search: "M10.5 4.5a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l4.5 4.5",
  pencil: "M5 19l1-4.5L16 4.5 19.5 8l-10 10zM14 6.5l3.5 3.5",
  save: "M12 4v10.5M8 11l4 4 4-4M5 16v3.5h14V16",
  open: "M12 15V4.5M8 8l4-4 4 4M5 16v3.5h14V16",
  link: "M10 14l4-4M11 7l1.5-1.5a4.24 4.24 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.24 4.24 0 0 1-6-6L7 11",
  copy: "M9 9h10.5v10.5H9zM5.5 15h-1V4.5H15v1",
  picture: "M4 5h16v14H4zM4 16l5-5 4.5 4.5L16 13l4 4M15.5 9h.01",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  add: "M12 5.5v13M5.5 12h13",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  sun: "M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6 7 7M17 17l1.4 1.4M5.6 18.4 7 17M17 7l1.4-1.4",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/** By the name of a game's control. One that has no picture here is shown by its title. */
const ON_CONTROLS = {
  TurnBack: "M4.5 12a7.5 7.5 0 1 0 2.6-5.7L4.5 9M4.5 4v5h5",
  Left: "M14.5 5.5 8 12l6.5 6.5",
  Right: "M9.5 5.5 16 12l-6.5 6.5",
  SoftDrop: "M5.5 9.5 12 16l6.5-6.5",
  HardDrop: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  Hold: "M5 8h14M15.5 4.5 19 8l-3.5 3.5M19 16H5M8.5 12.5 5 16l3.5 3.5",
  HalfTurn: "M6 19v-8a6 6 0 0 1 12 0v8M14.5 15.5 18 19l3.5-3.5",
  Turn: ON_BUTTONS.again,
  Undo: ON_BUTTONS.undo,
};

const PATHS = { ...ON_BUTTONS, ...ON_CONTROLS };

export type IconName = keyof typeof PATHS;

export const isIconName = (name: string): name is IconName => name in PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" ? "currentColor" : "none"} />
    </svg>
  );
}
