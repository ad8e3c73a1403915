import { render } from "preact";
import { App } from "./App.tsx";
import { followLinks } from "./screens.ts";

followLinks();
render(<App />, document.getElementById("app") ?? document.body);
