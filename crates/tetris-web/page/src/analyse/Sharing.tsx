// Bringing a position in as a fumen, and taking it out as a fumen or a link.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { shared } from "../engine/shared.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { copy, copyLink } from "../saving.ts";
import { type Question, sharedAddress, takeFumen } from "./question.ts";

export function Sharing({ asked, line }: { asked: Question; line?: string | null }): VNode {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState("");
  const type = (text: string): void => {
    setTyped(text);
    setRefusal("");
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(
      takeFumen(typed).then(() => type("")),
      setRefusal,
    );
  };
  const { game, position, emptyBoard } = asked;
  const fitsFumen = emptyBoard.width === 10;
  return (
    <section class="card">
      <h2>Fumens and links</h2>
      <form class="row" onSubmit={submit}>
        <input
          type="text"
          class="formula"
          aria-label="A fumen to load"
          aria-invalid={Boolean(refusal)}
          placeholder="A fumen, or a board of digits"
          required
          autocomplete="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
        <button class="button">Load</button>
      </form>
      <Fault>{refusal}</Fault>
      <div class="row">
        <Button icon="link" onClick={async () => copyLink("analyse", sharedAddress(asked))}>
          Copy link
        </Button>
        <Button
          icon="copy"
          disabled={!fitsFumen}
          onClick={() => copy(shared.ask("writeFumen", { game, position }), "Fumen")}
        >
          Copy as fumen
        </Button>
        <Button icon="copy" disabled={!line} onClick={() => copy(line ?? "", "Fumen")}>
          Copy the line as fumen
        </Button>
      </div>
      {!fitsFumen && <p class="help">A fumen holds only boards 10 wide and up to 23 high.</p>}
    </section>
  );
}
