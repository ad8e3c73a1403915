"""The games behind an environment of NES Tetris, which can be copied and pickled."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._game import game
from ._native import Consoles
from ._spaces import Observation

_BOARD = (20, 10)
# The level, the lines, and the charge of auto-repeat.
_HIGHEST_STATE = np.array([255, 2**32 - 1, 16])


class NesGames:
    """``count`` is None for a single environment."""

    def __init__(
        self,
        count: int | None,
        reward: str,
        by_frames: bool,
        afterstates: bool,
        /,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._options = options
        self._choices: dict[str, Any] = {
            "count": count,
            "by_frames": by_frames,
            "afterstates": afterstates,
            "reward": reward,
            # To Gymnasium, -1 means no limit.
            "max_steps": None if max_episode_steps == -1 else max_episode_steps,
        }
        self._set_up()

    def _set_up(self) -> None:
        self._consoles = Consoles(game(variant="nes", **self._options), self._choices)

    def spaces(self) -> tuple[Any, Any]:
        by_frames, actions = self._choices["by_frames"], self._consoles.actions
        parts: dict[str, Any] = {
            "board": spaces.Box(0, 2 if by_frames else 1, _BOARD, np.uint8),
            "pieces": spaces.MultiDiscrete([8, 8]),
            "state": spaces.Box(0, _HIGHEST_STATE, dtype=np.int64),
        }
        if by_frames:
            parts["position"] = spaces.MultiDiscrete([4, 10, 20])
        else:
            parts["action_mask"] = spaces.MultiBinary(actions)
        if self._choices["afterstates"]:
            parts["actions"] = spaces.Box(-1, actions - 1, (Consoles.MOST_LISTED,), np.int64)
            parts["afterstates"] = spaces.Box(0, 1, (Consoles.MOST_LISTED, *_BOARD), np.uint8)
        return spaces.Dict(parts), spaces.Discrete(actions)

    def reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any]) -> None:
        position = options.get("position")
        start = None if position is None else (position, options.get("page", 1))
        for index, seed in seeds.items():
            self._consoles.reset(index, seed, start)

    def step(self, action: Any) -> tuple[float, bool, bool]:
        return self._consoles.step(action)

    def step_all(self, actions: NDArray[np.int64]) -> list[NDArray[Any]]:
        return self._consoles.step_all(actions)

    def observe(self) -> Observation:
        return self._consoles.observe()

    def info(self) -> dict[str, Any]:
        return self._consoles.info()

    def visible_boards(self) -> NDArray[Any]:
        return self.observe()["board"]

    def state(self) -> str:
        return self._consoles.state()

    def set_state(self, state: str) -> None:
        """The games are played again from their starts, so `copy.deepcopy` is quicker."""
        self._consoles.set_state(state)

    def __deepcopy__(self, _: object) -> "NesGames":
        copy = object.__new__(NesGames)
        copy.__dict__.update(self.__dict__, _consoles=self._consoles.copy())
        return copy

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        return self._options, self._choices, self.state()

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any], str]) -> None:
        self._options, self._choices, played = state
        self._set_up()
        self.set_state(played)
