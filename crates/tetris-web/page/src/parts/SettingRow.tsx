// One row of the engine's table of settings.

import type { VNode } from "preact";
import { useLayoutEffect, useId, useState } from "preact/hooks";
import type { Setting } from "../engine/requests.ts";
import { attempt } from "../notices.ts";
import { Fault } from "./Fault.tsx";
import { TextField } from "./TextField.tsx";

interface Props {
  setting: Pick<Setting, "name" | "value" | "help" | "range" | "offered" | "isChoice">;
  /** Its failure is shown in the row. */
  onChange: (value: string) => Promise<void>;
}

export function SettingRow({ setting, onChange }: Props): VNode {
  const { name, value, help, range, offered, isChoice } = setting;
  const id = useId();
  const [fault, setFault] = useState("");
  useLayoutEffect(() => setFault(""), [value]);
  const change = (text: string): void => {
    setFault("");
    attempt(onChange(text), setFault);
  };
  const shared = { id, value, "aria-describedby": `${id}-help`, "aria-invalid": Boolean(fault) };
  const options = offered.map((each) => <option key={each}>{each}</option>);
  return (
    <div class={value.length > 16 ? "setting wide" : "setting"}>
      <label for={id}>{name}</label>
      {isChoice ? (
        <select {...shared} onChange={({ currentTarget }) => change(currentTarget.value)}>
          {options}
        </select>
      ) : (
        <TextField {...shared} list={offered.length ? `${id}-list` : undefined} onCommit={change} />
      )}
      {!isChoice && offered.length > 0 && <datalist id={`${id}-list`}>{options}</datalist>}
      <p id={`${id}-help`} class="help">
        {help.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}
        {!isChoice && <span class="range"> ({range})</span>}
      </p>
      <Fault>{fault}</Fault>
    </div>
  );
}
