// The screens, and going from one to another. Each has an owner outside its components, which keeps
// its work while other screens are shown.

import { batch, signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Analyse } from "./analyse/Analyse.tsx";
import * as question from "./analyse/question.ts";
import { wholeModule } from "./engine/modules.ts";
import { Evolve } from "./evolve/Evolve.tsx";
import * as runs from "./evolve/runs.ts";
import {
  FIRST_SCREEN,
  linkTo,
  type Pairs,
  remember,
  type Route,
  route,
  shownScreen,
} from "./link.ts";
import { attempt, dismissErrors } from "./notices.ts";
import { Open } from "./open/Open.tsx";
import * as opening from "./open/opening.ts";
import { Play } from "./play/Play.tsx";
import * as tables from "./play/tables.ts";
import * as cast from "./watch/cast.ts";
import { Watch } from "./watch/Watch.tsx";
import { inTurns, whenChanged } from "./work.ts";

interface Owner {
  /** Does what a link asks for. One without pairs leaves the screen's work as it is. */
  follow(route: Route): Promise<void>;
  /** The link to what the screen shows. */
  address(): Pairs;
}

export interface Screen {
  name: string;
  title: string;
  View: FunctionComponent;
  owner: Owner;
}

export const SCREENS: Screen[] = [
  { name: "evolve", title: "Evolve", View: Evolve, owner: runs },
  { name: "watch", title: "Watch", View: Watch, owner: cast },
  { name: "play", title: "Play", View: Play, owner: tables },
  { name: "analyse", title: "Analyse", View: Analyse, owner: question },
  { name: "open", title: "Open", View: Open, owner: opening },
];

export const screenNamed = (name: string | null): Screen | undefined =>
  SCREENS.find((screen) => screen.name === name);

/** Why the link that was last given cannot be followed. */
export const linkFault = signal("");

/** An earlier link that is slow to follow must not finish after a later one. */
const inTurn = inTurns();

/** By screen, the addresses that it has had since it last followed a link. */
const ownAddresses = new Map<string, Set<string>>();

/** Back to an earlier state of a screen's present work leads to that work, and does not undo it. */
async function follow({ name, owner }: Screen, wanted: Route): Promise<void> {
  const isOwn = wanted.isReturn && ownAddresses.get(name)?.has(linkTo(name, wanted.pairs));
  const pairs = isOwn ? [] : wanted.pairs;
  await owner.follow({ ...wanted, pairs });
  if (pairs.length) ownAddresses.delete(name);
}

function noteAddress({ name, owner }: Screen): void {
  const pairs = owner.address();
  ownAddresses.set(name, (ownAddresses.get(name) ?? new Set<string>()).add(linkTo(name, pairs)));
  remember(name, pairs);
}

async function arriveAt(wanted: Route): Promise<void> {
  const screen = screenNamed(wanted.screen);
  if (wanted.fault) throw new Error(wanted.fault);
  if (!screen) throw new Error(`There is no screen called “${wanted.screen.slice(0, 60)}”.`);
  // Asking for it first spares a visitor who comes by a link the light engine as well.
  if (screen.name !== FIRST_SCREEN) await wholeModule();
  await runs.restore();
  await inTurn(() => follow(screen, wanted));
  if (route.peek() === wanted) shownScreen.value = screen.name;
}

export function followLinks(): void {
  route.subscribe((wanted) => {
    batch(() => {
      shownScreen.value = null;
      linkFault.value = "";
      dismissErrors();
    });
    const title = screenNamed(wanted.screen)?.title;
    document.title = title ? `${title} · Tetris Lab` : "Tetris Lab";
    attempt(arriveAt(wanted), (fault) => {
      if (route.peek() === wanted) linkFault.value = fault;
    });
  });
  const shown = (): Screen | undefined => screenNamed(shownScreen.value);
  whenChanged(
    () => [shownScreen.value, shown()?.owner.address()],
    () => {
      const screen = shown();
      if (screen) noteAddress(screen);
    },
  );
}
