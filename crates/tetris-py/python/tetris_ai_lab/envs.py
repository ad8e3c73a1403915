"""Gymnasium environments. A loss terminates an episode, and a cap truncates it.

``reset(seed=s)`` starts the first game of ``tetris eval --seed s``, and each later ``reset()``
starts the next.
"""

import warnings
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._game import seed_of
from ._games import Games
from ._guideline import GuidelineEnv
from ._native import TetrisError
from ._spaces import DT_FEATURES, METADATA, Observation, check_render_mode, rendered

__all__ = [
    "DT_FEATURES",
    "FallingEnv",
    "FallingVectorEnv",
    "GuidelineEnv",
    "PlacementEnv",
    "PlacementVectorEnv",
]


def _warn_of_unknown(options: dict[str, Any] | None, *known: str) -> None:
    if unknown := [name for name in options or {} if name not in ("position", "page", *known)]:
        message = f"reset() ignores the options {unknown}; give a game's options to make()"
        warnings.warn(message, stacklevel=3)


class _Shared:
    """What single and vector environments both offer."""

    render_mode: str | None
    np_random: np.random.Generator

    def _start(self, games: Games, render_mode: str | None) -> None:
        self._games = games
        self.render_mode = check_render_mode(render_mode)
        # The generator that the games come from. Assigning np_random starts other games.
        self._seeded_by: np.random.Generator | None = None

    def get_state(self) -> str:
        """Where the games stand, the pieces to come included."""
        return self._games.boards.state()

    def set_state(self, state: str) -> Observation:
        """Goes back to a `get_state` of an environment with the same options, and observes it."""
        self._games.boards.set_state(state)
        self._seeded_by = self.np_random
        return self._games.boards.observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions do not lose at once. In the falling game, all."""
        seen = self._games.boards.observe()
        if "action_mask" in seen:
            return seen["action_mask"].astype(bool)
        return np.ones((*seen["pieces"].shape[:-1], 6), bool)


class _Env(gymnasium.Env[Observation, Any], _Shared):
    metadata = METADATA

    def __init__(self, games: Games, render_mode: str | None) -> None:
        self._start(games, render_mode)
        self.observation_space, self.action_space = games.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options`` may have a ``position``, with its ``page``, for this one game."""
        super().reset(seed=seed)
        _warn_of_unknown(options)
        if seed is None and self._seeded_by is not self.np_random:
            seed = int(self.np_random.integers(2**63))
        boards = self._games.boards
        boards.reset(0, None if seed is None else seed_of(seed), self._games.start(options or {}))
        self._seeded_by = self.np_random
        return boards.observe(), boards.info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        boards = self._games.boards
        reward, lost, capped = boards.step(action)
        return boards.observe(), reward, lost, capped, boards.info()

    def render(self) -> Any:
        return rendered(self._games.boards.observe()["board"], self.render_mode)


class _VectorEnv(VectorEnv[Observation, Any, Any], _Shared):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, count: int, games: Games, render_mode: str | None) -> None:
        self._start(games, render_mode)
        self.single_observation_space, self.single_action_space = games.spaces()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self.num_envs = count
        self._seeded = [False] * count

    def _info(self) -> dict[str, Any]:
        """Gymnasium's vectors say beside each entry which environments have it."""
        info = self._games.boards.info()
        return info | dict.fromkeys((f"_{name}" for name in info), np.ones(self.num_envs, bool))

    def set_state(self, state: str) -> Observation:
        seen = super().set_state(state)
        self._seeded = [True] * self.num_envs
        return seen

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed gives environment i the seed ``seed + i``, as in Gymnasium's own vectors."""
        _warn_of_unknown(options, "reset_mask")
        if isinstance(seed, int):
            super().reset(seed=seed)
            seed = [seed + i for i in range(self.num_envs)]
        elif self._seeded_by is not self.np_random:
            self._seeded = [False] * self.num_envs
        self._seeded_by = self.np_random
        seeds = [None] * self.num_envs if seed is None else seed
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if len(seeds) != self.num_envs or len(chosen) != self.num_envs:
            raise TetrisError(f"seeds and reset_mask need {self.num_envs} entries each")
        start = self._games.start(options or {})
        for i in np.flatnonzero(chosen).tolist():
            fresh = None if self._seeded[i] else int(self.np_random.integers(2**63))
            own = seeds[i]
            self._games.boards.reset(i, fresh if own is None else seed_of(own), start)
            self._seeded[i] = True
        return self._games.boards.observe(), self._info()

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        whole = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        rewards, lost, capped = self._games.boards.step_all(whole)
        return self._games.boards.observe(), rewards, lost, capped, self._info()

    def render(self) -> Any:
        boards = self._games.boards.observe()["board"]
        return tuple(rendered(board, self.render_mode) for board in boards)


class PlacementEnv(_Env):
    """The placement game. An action is ``orientation * width + x``; a masked one loses."""

    def __init__(
        self, features: Sequence[str] = DT_FEATURES, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(Games(None, features, **options), render_mode)


class FallingEnv(_Env):
    """The falling game, a tick a step. Actions are wait, left, right, rotate, down and drop."""

    def __init__(self, gravity: int = 4, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(Games(None, None, gravity=gravity, **options), render_mode)


class PlacementVectorEnv(_VectorEnv):
    """Many of `PlacementEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self,
        num_envs: int = 1,
        features: Sequence[str] = DT_FEATURES,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, Games(num_envs, features, **options), render_mode)


class FallingVectorEnv(_VectorEnv):
    """Many of `FallingEnv`. A finished game restarts at the next step, ignoring its action."""

    def __init__(
        self, num_envs: int = 1, gravity: int = 4, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__(num_envs, Games(num_envs, None, gravity=gravity, **options), render_mode)
