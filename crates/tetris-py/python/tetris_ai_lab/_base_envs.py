"""What all our Gymnasium environments have in common: seeds, resets, states and pictures."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._game import seed_of
from ._native import TetrisError
from ._spaces import METADATA, Observation, check_render_mode, rendered


class Games(Protocol):
    """The games behind an environment. In a vector, every array has a dimension for them."""

    def spaces(self) -> tuple[Any, Any]:
        """Of one game's observations and actions."""

    def reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any]) -> None:
        """Starts each of these games anew: the first of its seed or, without one, its next."""

    def step(self, action: Any) -> tuple[float, bool, bool]: ...
    def step_all(self, actions: NDArray[np.int64]) -> list[NDArray[Any]]: ...
    def observe(self) -> Observation: ...
    def info(self) -> dict[str, Any]: ...
    def visible_boards(self) -> NDArray[Any]: ...
    def state(self) -> str: ...
    def set_state(self, state: str) -> None: ...


def warn_of_unknown(options: dict[str, Any] | None, *known: str) -> None:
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
        return self._games.state()

    def set_state(self, state: str) -> Observation:
        """Goes back to a `get_state` of an environment with the same options, and observes it."""
        self._games.set_state(state)
        self._seeded_by = self.np_random
        return self._games.observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions do not lose at once. In a game that is played by keys, all."""
        seen = self._games.observe()
        if "action_mask" in seen:
            return seen["action_mask"].astype(bool)
        return np.ones((*seen["pieces"].shape[:-1], self._games.spaces()[1].n), bool)


class BaseEnv(gymnasium.Env[Observation, Any], _Shared):
    metadata = METADATA

    def __init__(self, games: Games, render_mode: str | None) -> None:
        self._start(games, render_mode)
        self.observation_space, self.action_space = games.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options`` may have a ``position``, with its ``page``, for this one game."""
        super().reset(seed=seed)
        warn_of_unknown(options)
        if seed is None and self._seeded_by is not self.np_random:
            seed = int(self.np_random.integers(2**63))
        self._games.reset({0: None if seed is None else seed_of(seed)}, options or {})
        self._seeded_by = self.np_random
        return self._games.observe(), self._games.info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward, lost, capped = self._games.step(action)
        return self._games.observe(), reward, lost, capped, self._games.info()

    def render(self) -> Any:
        return rendered(self._games.visible_boards(), self.render_mode)


class BaseVectorEnv(VectorEnv[Observation, Any, Any], _Shared):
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
        info = self._games.info()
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
        warn_of_unknown(options, "reset_mask")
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
        starts = {}
        for i in np.flatnonzero(chosen).tolist():
            fresh = None if self._seeded[i] else int(self.np_random.integers(2**63))
            own = seeds[i]
            starts[i] = fresh if own is None else seed_of(own)
        self._games.reset(starts, options or {})
        for i in starts:
            self._seeded[i] = True
        return self._games.observe(), self._info()

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        whole = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        rewards, lost, capped = self._games.step_all(whole)
        return self._games.observe(), rewards, lost, capped, self._info()

    def render(self) -> Any:
        boards = self._games.visible_boards()
        return tuple(rendered(board, self.render_mode) for board in boards)
