// The frame around every screen.

import type { FunctionComponent, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { catalogue } from "./engine/shared.ts";
import { Evolve } from "./evolve/Evolve.tsx";
import { isTraining } from "./evolve/state.ts";
import { linkTo, type Pairs, places, route } from "./link.ts";
import logo from "./logo.svg";
import { notice } from "./notices.ts";
import { DropTarget } from "./open/DropTarget.tsx";
import { Open } from "./open/Open.tsx";
import { Button } from "./parts/Button.tsx";
import { Fault } from "./parts/Fault.tsx";
import { ThemeButton } from "./parts/ThemeButton.tsx";
import { Play } from "./play/Play.tsx";
import { Watch } from "./watch/Watch.tsx";

const SCREENS: { name: string; title: string; Screen: FunctionComponent<{ pairs: Pairs }> }[] = [
  { name: "evolve", title: "Evolve", Screen: Evolve },
  { name: "watch", title: "Watch", Screen: Watch },
  { name: "play", title: "Play", Screen: Play },
  { name: "open", title: "Open", Screen: Open },
];

function Notice(): VNode {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div
          class={shown.isError ? "notice error" : "notice"}
          role={shown.isError ? "alert" : "status"}
        >
          <span>{shown.text}</span>
          {shown.isError && (
            <Button icon="close" label="Dismiss" isPlain onClick={() => (notice.value = null)} />
          )}
        </div>
      )}
    </div>
  );
}

function Screen(): VNode {
  const { screen, pairs, fault, visit } = route.value;
  const found = SCREENS.find(({ name }) => name === screen);
  useEffect(() => {
    document.title = found ? `${found.title} · Tetris Lab` : "Tetris Lab";
  }, [found]);
  if (!found || fault) {
    return (
      <section class="card narrow">
        <h1>This link leads nowhere</h1>
        <Fault>{fault ?? `There is no screen called “${screen.slice(0, 60)}”.`}</Fault>
      </section>
    );
  }
  if (!catalogue.value.kernel) return <p class="loading">Loading the engine…</p>;
  return <found.Screen key={visit} pairs={pairs} />;
}

export function App(): VNode {
  return (
    <>
      <header class="top">
        <a class="brand" href={linkTo("evolve")} aria-label="Tetris Lab">
          <img src={logo} alt="" width="28" height="28" />
          <span>Tetris Lab</span>
        </a>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, title }) => (
            <a
              key={name}
              href={places.value[name] ?? linkTo(name)}
              aria-current={name === route.value.screen ? "page" : undefined}
            >
              {title}
              {name === "evolve" && isTraining.value && <i class="pulse" title="Training" />}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Screen />
      </main>
      <Notice />
      <DropTarget />
    </>
  );
}
