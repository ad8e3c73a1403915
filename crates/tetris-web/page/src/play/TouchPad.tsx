// Keys for fingers.

import type { VNode } from "preact";
import { Icon } from "../parts/Icon.tsx";
import { type Action, actionsOf } from "./keys.ts";

interface Props {
  variant: string;
  onDown: (action: Action) => void;
  onUp: (action: Action) => void;
}

export function TouchPad({ variant, onDown, onUp }: Props): VNode {
  return (
    <div class="pad" onContextMenu={(event) => event.preventDefault()}>
      {actionsOf(variant).map(
        ({ action, title, icon }) =>
          icon && (
            <button
              key={action}
              type="button"
              tabIndex={-1}
              aria-label={title}
              style={{ gridArea: action === "Undo" ? "Hold" : action }}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                onDown(action);
              }}
              onLostPointerCapture={() => onUp(action)}
            >
              <Icon name={icon} />
            </button>
          ),
      )}
    </div>
  );
}
