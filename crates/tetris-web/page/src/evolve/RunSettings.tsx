// The recipe and each of its settings.

import type { VNode } from "preact";
import type { Setting, Summary } from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { SettingRow } from "../parts/SettingRow.tsx";
import { copyLink, save } from "../saving.ts";
import { changeRun, conflict, newRun, startOver } from "./runs.ts";

const tableOf = ({ path }: Setting): string =>
  path.includes(".") ? (path.split(".")[0] ?? "") : "run";
/** These belong to the recipe as a whole. */
const FIXED = ["version", "method"];

function Row({ setting }: { setting: Setting }): VNode {
  const { changes = [], fault } = conflict.value ?? {};
  const isInConflict = changes.some(([path]) => path === setting.path);
  // The light engine knows only one game.
  const offered =
    setting.path === "game.variant" ? catalogue.games.map(({ name }) => name) : setting.offered;
  return (
    <SettingRow
      setting={{ ...setting, offered }}
      onChange={(value) => changeRun(setting.path, value)}
    >
      {isInConflict && (
        <>
          <Fault note="This change is not in force. Mend the settings, or take it back.">
            {fault}
          </Fault>
          <Button icon="undo" onClick={() => (conflict.value = null)}>
            Take it back
          </Button>
        </>
      )}
    </SettingRow>
  );
}

export function RunSettings({ summary }: { summary: Summary }): VNode {
  const { recipes } = catalogue;
  const all = conflict.value?.settings ?? summary.settings;
  const settings = all.filter(({ path }) => !FIXED.includes(path));
  const recipe = {
    name: "recipe",
    value: summary.name,
    help: recipes.find(({ name }) => name === summary.name)?.about ?? "Your own.",
    range: "",
    offered: [...new Set([...recipes.map(({ name }) => name), summary.name])],
    isChoice: true,
  };
  const share = async (): Promise<void> => {
    if (!summary.changes) {
      throw new Error("A link holds only changes to a built-in recipe. Share recipe.toml instead.");
    }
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
              <Row key={setting.path} setting={setting} />
            ))}
        </details>
      ))}
      {summary.done > 0 && (
        <p class="help">
          A change to any but generations makes a new run, and so does starting over. This one stays
          among your runs.
        </p>
      )}
      <div class="row">
        <Button icon="save" onClick={() => save("recipe.toml", summary.toml)}>
          recipe.toml
        </Button>
        <Button icon="link" onClick={share}>
          Copy link
        </Button>
        {summary.done > 0 && (
          <Button icon="again" onClick={startOver}>
            Start over
          </Button>
        )}
      </div>
    </section>
  );
}
