import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { preference } from "../preferences.ts";
import { Button } from "./Button.tsx";

const system = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(system.matches);
system.onchange = () => (isSystemDark.value = system.matches);

/** The scheme is empty while the page follows the system. */
const chosen = preference<{ scheme: string }>("theme");
effect(() => {
  document.documentElement.dataset.theme = chosen.value.scheme ?? "";
});

export function ThemeButton(): VNode {
  const isDark = chosen.value.scheme ? chosen.value.scheme === "dark" : isSystemDark.value;
  const other = isDark ? "light" : "dark";
  return (
    <Button
      icon={isDark ? "sun" : "moon"}
      label={`Use the ${other} theme`}
      isPlain
      onClick={() => chosen.change({ scheme: isDark === isSystemDark.value ? other : "" })}
    />
  );
}
