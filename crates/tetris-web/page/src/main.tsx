import { render } from "preact";
import { App } from "./App.tsx";
import { catalogue, shared } from "./engine/shared.ts";
import { restoreRun } from "./evolve/runs.ts";
import { attempt } from "./notices.ts";

render(<App />, document.getElementById("app") ?? document.body);
attempt(
  shared.ask("catalogue", {}).then(async (all) => {
    await restoreRun().finally(() => (catalogue.value = all));
  }),
);
