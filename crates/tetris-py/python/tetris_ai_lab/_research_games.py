"""The games behind an environment of the research game, which can be copied and pickled."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._game import game, start_of
from ._native import Boards, Game
from ._spaces import Observation, action_space, observation_space, wanted


class ResearchGames:
    """``count`` is None for a single environment, and ``features`` for the falling game."""

    def __init__(
        self,
        count: int | None,
        features: Sequence[str] | None,
        *,
        formulas: Mapping[str, str] | None = None,
        afterstates: bool = False,
        reward: str = "lines",
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._options = options
        self._choices: dict[str, Any] = {
            "count": count,
            "features": None if features is None else wanted(features, formulas or {}),
            "afterstates": afterstates,
            "reward": reward,
            # To Gymnasium, -1 means no limit.
            "max_steps": None if max_episode_steps == -1 else max_episode_steps,
        }
        self.boards = Boards(self._game, self._choices)

    @functools.cached_property
    def _game(self) -> Game:
        return game(**self._options)

    def spaces(self) -> tuple[Any, Any]:
        names, formulas = self._choices["features"] or (None, None)
        count = None if names is None else len(names)
        observations = observation_space(
            self.boards, count, bool(formulas), self._choices["afterstates"]
        )
        return observations, action_space(self.boards, count)

    def reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any]) -> None:
        start = start_of(self._game, options)
        for index, seed in seeds.items():
            self.boards.reset(index, seed, start)

    def step(self, action: Any) -> tuple[float, bool, bool]:
        return self.boards.step(action)

    def step_all(self, actions: NDArray[np.int64]) -> list[NDArray[Any]]:
        return self.boards.step_all(actions)

    def observe(self) -> Observation:
        return self.boards.observe()

    def info(self) -> dict[str, Any]:
        return self.boards.info()

    def visible_boards(self) -> NDArray[Any]:
        return self.observe()["board"]

    def state(self) -> str:
        return self.boards.state()

    def set_state(self, state: str) -> None:
        self.boards.set_state(state)

    def __deepcopy__(self, _: object) -> "ResearchGames":
        copy = object.__new__(ResearchGames)
        copy.__dict__.update(self.__dict__, boards=self.boards.copy())
        return copy

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        return self._options, self._choices, self.boards.state()

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any], str]) -> None:
        self._options, self._choices, games = state
        self.boards = Boards(self._game, self._choices)
        self.boards.set_state(games)
