// One row of the engine's table of settings.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { Setting } from "../engine/protocol.ts";
import { Field } from "./Field.tsx";
import { Menu } from "./Menu.tsx";

interface Props {
  setting: Omit<Setting, "path">;
  /** Its failure is shown in the row. */
  onChange: (value: string) => Promise<void>;
  /** Whatever else is to be said about it. */
  children?: ComponentChildren;
}

/** A longer value gets a line of its own. */
const LONGEST_BESIDE = 16;

export function SettingRow({ setting, onChange, children }: Props): VNode {
  const { name, value, help, range, offered, isChoice } = setting;
  const id = useId();
  const shared = { id, value, "aria-describedby": `${id}-help` };
  const options = offered.map((each) => <option key={each}>{each}</option>);
  return (
    <div class={value.length > LONGEST_BESIDE ? "setting wide" : "setting"}>
      <label for={id}>{name}</label>
      {isChoice ? (
        <Menu {...shared} onChoose={onChange}>
          {options}
        </Menu>
      ) : (
        <Field {...shared} list={offered.length ? `${id}-list` : undefined} onCommit={onChange} />
      )}
      {!isChoice && offered.length > 0 && <datalist id={`${id}-list`}>{options}</datalist>}
      {children}
      <p id={`${id}-help`} class="help">
        {help.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}
        {!isChoice && range && <span class="range"> ({range})</span>}
      </p>
    </div>
  );
}
