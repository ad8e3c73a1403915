// Keys for fingers: those that steer for the left thumb, and the others for the right.

import type { VNode } from "preact";
import type { ControlDescription } from "../engine/protocol.ts";
import { Icon, isIconName } from "../parts/Icon.tsx";
import type { Table } from "./Table.ts";

function Key({ table, control }: { table: Table; control: ControlDescription }): VNode {
  const { name, title } = control;
  const press = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    table.press(name);
  };
  return (
    <button
      type="button"
      class={name}
      tabIndex={-1}
      aria-label={title}
      onPointerDown={press}
      // The focus stays with the board, so that a keyboard beside the screen presses no button.
      onMouseDown={(event) => event.preventDefault()}
      onLostPointerCapture={() => table.release(name)}
    >
      {isIconName(name) ? <Icon name={name} /> : title}
    </button>
  );
}

export function TouchPad({ table }: { table: Table }): VNode {
  const half = (kind: string, steers: boolean): VNode => (
    <div class={`pad ${kind}`} onContextMenu={(event) => event.preventDefault()}>
      {table.controls.value
        .filter((control) => control.steers === steers)
        .map((control) => (
          <Key key={control.name} table={table} control={control} />
        ))}
    </div>
  );
  return (
    <>
      {half("steering", true)}
      {half("acting", false)}
    </>
  );
}
