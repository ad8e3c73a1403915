"""A fast, reproducible Tetris: scoring, training, matches, and Gymnasium environments.

Importing it registers ``TetrisLab/Placement-v0``, ``TetrisLab/Falling-v0``,
``TetrisLab/Guideline-v0``, ``TetrisLab/Duel-v0``, ``TetrisLab/Nes-v0`` and
``TetrisLab/NesFrames-v0``.
"""

import gymnasium

from ._experiment import Findings, Verdict, experiment
from ._native import Agent, TetrisError, __version__
from ._perfect_clear import PerfectClear, PerfectClearChance, perfect_clear, perfect_clear_chance
from ._policy import Policy
from ._record import record
from ._scoring import Interval, PerGame, Score, Standing, compare, evaluate, evaluate_each
from ._search import Solution, solve
from ._state import GameState, Placements
from ._training import Generation, Run, resume, train
from ._versus import Match, versus

__all__ = [
    "Agent",
    "Findings",
    "GameState",
    "Generation",
    "Interval",
    "Match",
    "PerGame",
    "PerfectClear",
    "PerfectClearChance",
    "Placements",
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
    "perfect_clear",
    "perfect_clear_chance",
    "record",
    "resume",
    "solve",
    "train",
    "versus",
]

for _game in ("Placement", "Falling", "Guideline", "Duel", "Nes", "NesFrames"):
    gymnasium.register(
        f"TetrisLab/{_game}-v0",
        entry_point=f"tetris_ai_lab.envs:{_game}Env",
        vector_entry_point=f"tetris_ai_lab.envs:{_game}VectorEnv",
    )
