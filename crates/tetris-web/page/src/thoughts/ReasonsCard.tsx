// Why an agent makes its move, or what would speak for another.

import type { ComponentChildren, VNode } from "preact";
import { catalogue } from "../engine/shared.ts";
import type { Picked } from "./picking.ts";
import { Why } from "./Why.tsx";

interface Props {
  /** Of the agent. */
  title: string;
  picked: Picked;
  children?: ComponentChildren;
}

export function ReasonsCard({ title, picked, children }: Props): VNode {
  const { place, candidate, isOther, reasons, frame } = picked;
  const about = catalogue.agents.find(({ name }) => name === title)?.about;
  return (
    <section class="card why">
      <header>
        <h2>{isOther ? `Candidate ${place + 1} of ${title}` : `Why ${title} moves so`}</h2>
        <span class="help">{about?.replaceAll("`", "")}</span>
      </header>
      {reasons ? (
        <Why reasons={reasons} hasPreview={frame.queue.length > 0} candidate={candidate} />
      ) : (
        <p>Its game is over{frame.cause && `: ${frame.cause}`}.</p>
      )}
      {children}
    </section>
  );
}
