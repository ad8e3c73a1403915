"""Optimises the weights of four features with pycma."""

import cma

from tetris_ai_lab import Agent, evaluate, evaluate_each

FEATURES = ["landing-height", "holes", "row-transitions", "column-transitions"]


def agent(weights: list[float]) -> Agent:
    return Agent.linear(dict(zip(FEATURES, weights, strict=True)))


search = cma.CMAEvolutionStrategy([0.0] * 4, 1.0, {"popsize": 20, "seed": 1, "verbose": -9})
for generation in range(15):
    asked = search.ask()
    scores = evaluate_each([agent(w) for w in asked], size="10x10", games=30, seed=1 + generation)
    search.tell(asked, [-score.lines.mean for score in scores])

print(f"{evaluate(agent(search.mean), size='10x10', games=1000).lines.mean:.0f} lines")
