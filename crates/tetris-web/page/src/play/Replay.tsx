// The moves of a game as text, in a game that has such a format.

import type { VNode } from "preact";
import { Button } from "../parts/Button.tsx";
import { copy } from "../saving.ts";

export function Replay({ replay, last }: { replay: string; last: string }): VNode {
  return (
    <section class="card">
      <header>
        <h2>Replay</h2>
        <span class="help">It proves your score, here and in the original game.</span>
      </header>
      <textarea
        readOnly
        rows={3}
        aria-label="Replay"
        placeholder="Your moves appear here."
        value={replay}
      />
      <div class="row">
        <Button icon="copy" disabled={!replay} onClick={() => copy(replay, "Replay")}>
          Copy replay
        </Button>
        {last && (
          <Button icon="copy" onClick={() => copy(last, "Replay")}>
            Copy the last game's
          </Button>
        )}
      </div>
    </section>
  );
}
