// The frame around every screen.

import type { VNode } from "preact";
import { isTraining } from "./evolve/state.ts";
import { FIRST_SCREEN, go, linkTo, route, shownScreen } from "./link.ts";
import logo from "./logo.svg";
import { dismiss, notices } from "./notices.ts";
import { DropTarget } from "./open/DropTarget.tsx";
import { Button } from "./parts/Button.tsx";
import { Fault } from "./parts/Fault.tsx";
import { Icon } from "./parts/Icon.tsx";
import { Tab } from "./parts/Tab.tsx";
import { ThemeButton } from "./parts/ThemeButton.tsx";
import { linkFault, screenNamed, SCREENS } from "./screens.ts";

function Notices(): VNode {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.isError ? "notice error" : "notice"}
          role={notice.isError ? "alert" : "status"}
        >
          <span>{notice.text}</span>
          {notice.isError && (
            <button
              class="button plain square"
              aria-label="Dismiss"
              onClick={() => dismiss(notice)}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

function BadLink(): VNode {
  const screen = screenNamed(route.value.screen);
  return (
    <section class="card narrow">
      <h1>This link cannot be followed</h1>
      <Fault>{linkFault.value}</Fault>
      <div class="row">
        <Button isMain onClick={() => go(screen?.name ?? FIRST_SCREEN)}>
          Go on without it
        </Button>
      </div>
    </section>
  );
}

function Screen(): VNode {
  const screen = screenNamed(shownScreen.value);
  if (linkFault.value) return <BadLink />;
  return screen ? <screen.View /> : <p class="loading">Loading…</p>;
}

export function App(): VNode {
  return (
    <>
      <header class="top">
        <a class="brand" href={linkTo(FIRST_SCREEN)} aria-label="Tetris Lab">
          <img src={logo} alt="" width="28" height="28" />
          <span>Tetris Lab</span>
        </a>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, title }) => (
            <Tab key={name} screen={name} isCurrent={name === route.value.screen}>
              {title}
              {name === "evolve" && isTraining.value && <i class="pulse" title="Training" />}
            </Tab>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Screen />
      </main>
      <Notices />
      <DropTarget />
    </>
  );
}
