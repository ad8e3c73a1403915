"""A fast, reproducible Tetris: scoring, training, and Gymnasium environments.

Importing it registers ``TetrisLab/Placement-v0``, ``TetrisLab/Falling-v0`` and
``TetrisLab/Guideline-v0``.
"""

import gymnasium

from ._experiment import Findings, Verdict, experiment
from ._native import Agent, TetrisError, __version__
from ._policy import Policy
from ._scoring import Interval, PerGame, Score, Standing, compare, evaluate, evaluate_each
from ._search import Solution, solve
from ._training import Generation, Run, resume, train

__all__ = [
    "Agent",
    "Findings",
    "Generation",
    "Interval",
    "PerGame",
    "Policy",
    "Run",
    "Score",
    "Solution",
    "Standing",
    "TetrisError",
    "Verdict",
    "__version__",
    "compare",
    "evaluate",
    "evaluate_each",
    "experiment",
    "resume",
    "solve",
    "train",
]

for _game in ("Placement", "Falling"):
    gymnasium.register(
        f"TetrisLab/{_game}-v0",
        entry_point=f"tetris_ai_lab.envs:{_game}Env",
        vector_entry_point=f"tetris_ai_lab.envs:{_game}VectorEnv",
    )
gymnasium.register("TetrisLab/Guideline-v0", entry_point="tetris_ai_lab.envs:GuidelineEnv")
