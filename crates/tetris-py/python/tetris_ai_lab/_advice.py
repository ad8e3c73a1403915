"""`Agent.act` and `Agent.scores`, for one observation or a batch."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._game import game, seed_of
from ._native import Agent, Tables, TetrisError
from ._state import GameState

_USUAL_TOP_OUT = "before-clear"


def _batch(observation: Mapping[str, Any], top_out: str, seed: int) -> dict[str, Any]:
    if not isinstance(observation, Mapping) or not {"board", "pieces"} <= set(observation):
        raise TetrisError(
            "an observation is a dict with board and pieces, as the environments give"
        )
    board = np.asarray(observation["board"], np.uint8)
    if board.ndim not in (2, 3):
        raise TetrisError(f"a board has rows and columns, and this has the shape {board.shape}")
    position = observation.get("position")
    return {
        "board": board[None] if board.ndim == 2 else board,
        "pieces": np.atleast_2d(np.asarray(observation["pieces"], np.int64)),
        "position": None if position is None else np.atleast_2d(np.asarray(position, np.int64)),
        "top_out": top_out,
        "seed": seed_of(seed),
    }


def _is_modern(observation: Mapping[str, Any]) -> bool:
    """Whether it is of Guideline-v0, whose actions mean other things than the others' do."""
    has_its_mask = np.shape(observation.get("action_mask", ()))[-1:] == (Tables.ACTIONS,)
    if has_its_mask and "state" not in observation:
        raise TetrisError("this observation of Guideline-v0 lacks its state")
    return "state" in observation


def _refuse(options: dict[str, object], environments: str) -> None:
    for name, value in options.items():
        if value is not None:
            raise TetrisError(f"{name} is only for {environments}; leave it out")


def act(
    agent: Agent,
    observation: Mapping[str, Any] | GameState,
    *,
    top_out: str | None = None,
    seed: int | None = None,
    rules: str | PathLike[str] | None = None,
    nodes: int | None = None,
) -> int | NDArray[np.int64] | None:
    """Only a player that leaves things to chance uses ``seed``.

    ``rules`` and ``nodes`` are for Guideline-v0, where the other two are not. For a `GameState`,
    the answer is the index of a placement.
    """
    if isinstance(observation, GameState):
        _refuse({"top_out": top_out, "seed": seed, "rules": rules}, "observations")
        modern = game(variant="guideline", nodes=nodes)
        return _native.guideline_choice(agent, modern, observation._native)
    chance = int(np.random.default_rng().integers(2**63)) if seed is None else seed
    batch = _batch(observation, _USUAL_TOP_OUT if top_out is None else top_out, chance)
    if _is_modern(observation):
        _refuse({"top_out": top_out, "seed": seed}, "Placement-v0 and Falling-v0")
        batch["state"] = np.atleast_2d(np.asarray(observation["state"], np.int64))
        modern = game(variant="guideline", rules=rules, nodes=nodes)
        actions = _native.guideline_act(agent, modern, batch)
    else:
        _refuse({"rules": rules, "nodes": nodes}, "Guideline-v0")
        actions = _native.act(agent, batch)
    return actions[0] if np.ndim(observation["board"]) == 2 else np.array(actions, np.int64)


def scores(
    agent: Agent, observation: Mapping[str, Any], *, top_out: str = _USUAL_TOP_OUT
) -> NDArray[np.float32]:
    batch = _batch(observation, top_out, 0)
    if _is_modern(observation):
        raise TetrisError("agents do not score each action of Guideline-v0; act() gives their move")
    rows = _native.scores(agent, batch)
    return np.array(rows[0] if np.ndim(observation["board"]) == 2 else rows, np.float32)
