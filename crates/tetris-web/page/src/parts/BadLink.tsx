import type { VNode } from "preact";
import { go } from "../link.ts";
import { Button } from "./Button.tsx";
import { Fault } from "./Fault.tsx";

export function BadLink({ screen, cause }: { screen: string; cause: unknown }): VNode {
  return (
    <section class="card narrow">
      <h1>This link cannot be followed</h1>
      <Fault>{cause instanceof Error ? cause.message : String(cause)}</Fault>
      <div class="row">
        <Button isMain onClick={() => go(screen)}>
          Start afresh
        </Button>
      </div>
    </section>
  );
}
