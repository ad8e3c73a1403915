import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../hooks.ts";
import { type Action, actionOf } from "./keys.ts";

interface Listener {
  /** Says whether it had a use for the key. */
  onDown: (action: Action) => boolean;
  onUp: (action: Action) => void;
  /** Escape was pressed, or the window was left. */
  onLeave: () => void;
  isRunning: boolean;
}

/** While a game runs its keys are its own, unless text is being typed. Otherwise controls keep theirs. */
export function useKeyboard(listener: Listener): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const down = (event: KeyboardEvent): void => {
      const { onDown, onLeave, isRunning } = latest.current;
      const action = actionOf(event.code);
      const isTyping =
        event.target instanceof Element && event.target.matches("select, textarea, [type=text]");
      // Players often give Control or Alt a job, but the browser's shortcuts stay its own.
      const isShortcut =
        event.metaKey || ((event.ctrlKey || event.altKey) && /^Key/.test(event.code));
      if (event.code === "Escape") onLeave();
      if (!action || isTyping || isShortcut) return;
      if (event.repeat ? isRunning : onDown(action)) event.preventDefault();
    };
    const up = (event: KeyboardEvent): void => {
      const action = actionOf(event.code);
      if (action) latest.current.onUp(action);
    };
    const abort = new AbortController();
    addEventListener("keydown", down, { signal: abort.signal });
    addEventListener("keyup", up, { signal: abort.signal });
    addEventListener("blur", () => latest.current.onLeave(), { signal: abort.signal });
    return () => abort.abort();
  }, [latest]);
}
