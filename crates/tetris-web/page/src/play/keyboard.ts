// The keyboard, while the Play screen is shown.

import { signal } from "@preact/signals";
import { attempt } from "../notices.ts";
import { type Action, actionsOf, bind, keyOf, learnLetter, PAUSE, RESTART } from "./keys.ts";
import type { Table } from "./Table.ts";

/** The action that the next key is for. It does not rest on focus, which Safari gives no button. */
export const rebinding = signal<Action | null>(null);

const actionAt = (table: Table, code: string): Action | undefined =>
  actionsOf(table.controls.value).find((action) => keyOf(action) === code);

function rebind(action: Action, event: KeyboardEvent): void {
  rebinding.value = null;
  if (event.code === "Tab") return;
  event.preventDefault();
  if (event.code !== "Escape") bind(action, event.code);
  // Firefox presses the focused button when Space comes up, which would ask for a key again.
  addEventListener("keyup", (up) => up.preventDefault(), { once: true });
}

/** While a game runs its keys are its own, unless text is being typed. Otherwise controls keep theirs. */
function down(table: Table, event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : null;
  if (target?.matches("select, textarea, [type=text]")) return;
  learnLetter(event);
  if (rebinding.value) return rebind(rebinding.value, event);
  if (event.code === "Escape") table.pause();
  const action = actionAt(table, event.code);
  // Players often give Control or Alt a job, but the browser's shortcuts stay its own.
  const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && /^Key/.test(event.code));
  if (!action || isShortcut) return;
  const isRunning = table.phase.value === "running";
  const isForControl = !isRunning && target?.matches("button, input, a, summary");
  if (isForControl && action !== PAUSE && action !== RESTART) return;
  event.preventDefault();
  if (event.repeat) return;
  if (action === RESTART) attempt(table.restart());
  else if (action !== PAUSE) table.press(action.name);
  else if (isRunning) table.pause();
  else table.resume();
}

/** Gives the keyboard to `table`, until the function that it returns is called. */
export function listen(table: Table): () => void {
  const up = ({ code }: KeyboardEvent): void => {
    const action = actionAt(table, code);
    if (action) table.release(action.name);
  };
  const abort = new AbortController();
  const { signal } = abort;
  addEventListener("keydown", (event) => down(table, event), { signal });
  addEventListener("keyup", up, { signal });
  addEventListener("blur", () => table.pause(), { signal });
  addEventListener("pointerdown", () => (rebinding.value = null), { signal });
  return () => {
    rebinding.value = null;
    abort.abort();
  };
}
