"""What the environments observe, and how that looks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Boards, Tables, TetrisError

Observation = dict[str, NDArray[Any]]

DT_FEATURES = (
    "landing-height",
    "eroded-cells",
    "row-transitions",
    "column-transitions",
    "holes",
    "well-shafts",
    "hole-depth",
    "rows-with-holes",
    "diversity",
)

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}

_COLOURS = np.array([(20, 23, 31), (59, 130, 246), (255, 215, 0)], dtype=np.uint8)
_PIXELS_A_CELL = 16
_LARGEST_FEATURE = 16 * 40 * 40


def wanted(
    features: Sequence[str], formulas: Mapping[str, str]
) -> tuple[list[str], list[tuple[str, str]]]:
    """The features to show. If none of them is one of the formulas, all those are added."""
    if isinstance(features, str):
        raise TetrisError(f"give a list of features, such as [{features!r}]")
    added = [] if set(features) & set(formulas) else list(formulas)
    return [*features, *added], list(formulas.items())


def extras_of(
    features: Sequence[str], formulas: Mapping[str, str], afterstates: bool
) -> dict[str, Any]:
    """What the guideline game is to show besides the position. It takes a formula for a name."""
    names, _ = wanted(features, formulas)
    return {"features": [formulas.get(name, name) for name in names], "afterstates": afterstates}


def guideline_space(seen: Observation, counts_chains: bool) -> spaces.Dict:
    """The space of one player's part of the observation ``seen``, which may be a batch."""
    streaks = [100, 100 if counts_chains else 2, 100]
    board = seen["board"].shape[-2:]
    parts: dict[str, Any] = {
        "board": spaces.Box(0, 1, board, np.uint8),
        "pieces": spaces.MultiDiscrete([7] * seen["pieces"].shape[-1]),
        "state": spaces.MultiDiscrete([8, *streaks]),
        "action_mask": spaces.MultiBinary(Tables.ACTIONS),
    }
    if "opponent_board" in seen:
        parts["opponent_board"] = spaces.Box(0, 1, board, np.uint8)
        parts["opponent_state"] = spaces.MultiDiscrete(streaks)
    if "actions" in seen:
        parts["actions"] = spaces.Box(-1, Tables.ACTIONS - 1, (Tables.MOST_LISTED,), np.int64)
    if "afterstates" in seen:
        parts["afterstates"] = spaces.Box(0, 1, (Tables.MOST_LISTED, *board), np.uint8)
    if "features" in seen:
        most = float(np.finfo(np.float32).max)
        parts["features"] = spaces.Box(-most, most, seen["features"].shape[-2:], np.float32)
    return spaces.Dict(**parts)


def observation_space(
    boards: Boards, features: int | None, formulas: bool, afterstates: bool
) -> spaces.Dict:
    """``features`` is how many each placement has, or None for the falling game."""
    rows, width, previews = boards.shape
    parts: dict[str, spaces.Space[Any]] = {
        "board": spaces.Box(0, 2 if features is None else 1, (rows, width), np.uint8),
        "pieces": spaces.MultiDiscrete([8] * (1 + previews)),
    }
    if features is None:
        parts["position"] = spaces.MultiDiscrete([4, width, rows])
    else:
        parts["action_mask"] = spaces.MultiBinary(4 * width)
        most = float(np.finfo(np.float32).max) if formulas else _LARGEST_FEATURE
        least = -most if formulas else 0
        parts["features"] = spaces.Box(least, most, (4 * width, features), np.float32)
    if afterstates:
        parts["afterstates"] = spaces.Box(0, 1, (4 * width, rows, width), np.uint8)
    return spaces.Dict(parts)


def action_space(boards: Boards, features: int | None) -> spaces.Space[Any]:
    return spaces.Discrete(6 if features is None else 4 * boards.shape[1])


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise TetrisError(f"unknown render mode {mode!r}; use 'ansi' or 'rgb_array'")
    return mode


def rendered(board: NDArray[Any], mode: str | None) -> Any:
    if mode == "ansi":
        return "".join("".join(".#@"[cell] for cell in row) + "\n" for row in board)
    if mode == "rgb_array":
        return _COLOURS[board].repeat(_PIXELS_A_CELL, axis=0).repeat(_PIXELS_A_CELL, axis=1)
    return None
