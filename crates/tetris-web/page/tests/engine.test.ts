// The engine, without the page: WebAssembly gives the bits that the command line does.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { engines } from "../paths.ts";
import type { Agent } from "../src/engine/protocol.ts";
import type { Bytes } from "../src/engine/requests.ts";
import { instantiate } from "../src/engine/wasm.ts";
import { NO_STEPS } from "../src/watch/steps.ts";
import { expect, own, test, type Tetris } from "./lab.ts";

/** Gives a function that asks the engine called `size`. */
function engineOf(size: "light" | "whole") {
  const serve = instantiate(new WebAssembly.Module(readFileSync(`${engines}/${size}.wasm`)));
  const ask = (name: string, fields = {}, parts: Bytes[] = []) => {
    const outcome = serve(name, fields, parts);
    const missed = outcome.failure?.missedFile;
    if (missed?.startsWith("brains/")) {
      const file = new URL(`../../../tetris-agents/${missed}`, import.meta.url);
      serve("putFile", { name: missed }, [readFileSync(file)]);
      return ask(name, fields, parts);
    }
    expect(outcome.failure).toBeUndefined();
    return outcome;
  };
  return ask;
}

const call = engineOf("whole");
const { agents, features, kernel } = call("catalogue").value;

test("it has the vector kernel", () => expect(kernel).toBe("simd128"));

/** Holds the board after `most` pieces against the command line's trace. */
function expectSameGame(
  tetris: Tetris,
  agent: Agent,
  options: Record<string, string>,
  most: number,
): void {
  const flags = Object.entries(options).map(
    ([name, value]) => `--${name.replace("variant", "game")} ${value}`,
  );
  const one = `--games 1 --seed 5 --max-pieces ${most} --trace game.jsonl --json`;
  const theirs = JSON.parse(tetris(`eval ${agent.file ?? agent.name} ${flags.join(" ")} ${one}`));
  call("putFile", { name: "trace" }, [readFileSync(own("game.jsonl"))]);
  rmSync(own("game.jsonl"));
  const { steps } = call("open", { name: "trace", options: {} }).value;
  const [last] = call("show", { step: steps - 1 }).value.frames;
  call("watch", { id: 0, agents: [agent], game: { options, seed: "5", number: 0 } });
  const [ours] = call("step", { id: 0, steps: { ...NO_STEPS, count: theirs.pieces.mean } }).value
    .frames;
  expect(ours.rows, `${agent.name} ${flags}`).toEqual(last.rows);
}

test("every built-in agent plays the command line's game", ({ tetris }) => {
  for (const { name } of agents) {
    const { game: variant, size } = call("describe", { agent: { name } }).value;
    const [options, most] = {
      research: [{ size: size ?? "10x20" }, 200],
      guideline: [{ variant, nodes: "2000" }, 30],
      hatetris: [{ variant, beam: "3" }, 1000],
      nes: [{ variant }, 30],
    }[variant];
    expectSameGame(tetris, { name }, options, most);
  }
});

test("so does the adversary", ({ tetris }) => {
  expectSameGame(tetris, { name: "dt-20" }, { pieces: "adversary:40", preview: "1" }, 200);
});

test("so does each feature, on stacks of any height", ({ tetris }) => {
  for (const name of features) {
    const weights = `[weights]\n"${name}" = -1`;
    writeFileSync(own("one.toml"), weights);
    for (const size of ["10x20", "16x40"]) {
      expectSameGame(tetris, { name, file: "one.toml", weights }, { size }, 150);
    }
  }
});

const all = `brain.features=${JSON.stringify(features.filter((name) => !/\d/.test(name)))}`;
const few = "optimizer.population=24 fitness.max-pieces=300 validation.max-pieces=300";
const learner = "validation.measure=lines validation.games=4";

for (const [verb, recipe, settings] of [
  ["evolve", "genetic", `${few} ${all} game.preview=1`],
  ["evolve", "cma", "optimizer.population=8 fitness.budget=10000 validation.budget=10000"],
  ["evolve", "contour-evolved", few],
  ["learn", "valuenet", `${learner} boards=2000`],
  ["learn", "valuenet-fast", `${learner} boards=2000`],
  ["learn", "keynet", `${learner} boards=1`],
]) {
  test(`${recipe} trains as on the command line`, ({ tetris }) => {
    const all = `generations=2 game.size=6x6 ${settings}`.split(" ");
    tetris(`${verb} ${recipe} --out run --set ${all.join(" --set ")}`);
    const changes = all.map((setting) => setting.split("="));
    const light = engineOf("light");
    light("startRun", { workers: 3 }, light("newRun", { recipe, changes }).parts);
    let reply = light("train");
    while (!reply.value.summary?.isFinished) {
      const jobs = reply.value.kind === "jobs" ? reply.parts : [];
      reply = light(
        "train",
        {},
        jobs.map((job) => light("work", {}, [job]).parts[0]),
      );
    }
    expect(Buffer.from(reply.parts[0]).equals(readFileSync(own("run/checkpoint")))).toBe(true);
  });
}
