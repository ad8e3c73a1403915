// The recipe and each of its settings.

import type { VNode } from "preact";
import type { Setting, Summary } from "../engine/requests.ts";
import { catalogue } from "../engine/shared.ts";
import { Button } from "../parts/Button.tsx";
import { SettingRow } from "../parts/SettingRow.tsx";
import { copyLink, save } from "../saving.ts";
import { changeRun, newRun } from "./runs.ts";

const tableOf = ({ path }: Setting): string =>
  path.includes(".") ? (path.split(".")[0] ?? "") : "run";
/** These belong to the recipe as a whole. */
const FIXED = ["version", "method"];

export function RunSettings({ summary }: { summary: Summary }): VNode {
  const { recipes } = catalogue.value;
  const settings = summary.settings.filter(({ path }) => !FIXED.includes(path));
  const recipe = {
    name: "recipe",
    value: summary.name,
    help: recipes.find(({ name }) => name === summary.name)?.about ?? "Your own.",
    range: "",
    offered: [...new Set([...recipes.map(({ name }) => name), summary.name])],
    isChoice: true,
  };
  const share = async (): Promise<void> => {
    if (!summary.changes)
      throw new Error("A link holds only changes to a built-in recipe. Share recipe.toml instead.");
    await copyLink("evolve", [["recipe", summary.name], ...summary.changes]);
  };
  return (
    <section class="card">
      <h2>Settings</h2>
      <SettingRow setting={recipe} onChange={(name) => newRun(name)} />
      {[...new Set(settings.map(tableOf))].map((table) => (
        <details key={table} class="group" open={table === "run"}>
          <summary>{table.charAt(0).toUpperCase() + table.slice(1)}</summary>
          {settings
            .filter((setting) => tableOf(setting) === table)
            .map((setting) => (
              <SettingRow
                key={setting.path}
                setting={setting}
                onChange={(value) => changeRun(setting.path, value)}
              />
            ))}
        </details>
      ))}
      {summary.done > 0 && (
        <p class="help">
          A change to any but generations starts a new run. This one stays among your runs.
        </p>
      )}
      <div class="row">
        <Button icon="save" onClick={() => save("recipe.toml", summary.toml)}>
          recipe.toml
        </Button>
        <Button icon="link" onClick={share}>
          Copy link
        </Button>
      </div>
    </section>
  );
}
