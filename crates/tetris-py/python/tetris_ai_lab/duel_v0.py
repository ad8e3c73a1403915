"""A duel of the guideline game for PettingZoo, in which both sides place a piece in each step.

It needs ``pip install pettingzoo``. Options, observations and actions are those of
``TetrisLab/Duel-v0``.
"""

import copy
from typing import Any

import numpy as np
from pettingzoo import ParallelEnv
from pettingzoo.utils.conversions import parallel_to_aec

from ._base_envs import warn_of_unknown
from ._game import seed_of
from ._guideline_games import GuidelineGames
from ._native import TetrisError
from ._spaces import METADATA, Observation, check_render_mode, rendered

__all__ = ["DuelParallelEnv", "env", "parallel_env"]

_SIDES = ["player_0", "player_1"]


class DuelParallelEnv(ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "tetris_duel_v0", "is_parallelizable": True}

    def __init__(
        self, reward: str = "wins", render_mode: str | None = None, **options: Any
    ) -> None:
        self._games = GuidelineGames(None, reward, is_duel=True, opponent=None, **options)
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = _SIDES[:]
        self.agents: list[str] = []
        self._is_seeded = False
        seen, actions = self._games.spaces()
        # Each side's spaces are its own, since sampling from one changes it.
        self.observation_spaces = {side: copy.deepcopy(seen) for side in _SIDES}
        self.action_spaces = {side: copy.deepcopy(actions) for side in _SIDES}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        warn_of_unknown(options)
        if seed is None and not self._is_seeded:
            seed = int(np.random.default_rng().integers(2**63))
        self._games.reset({0: None if seed is None else seed_of(seed)}, options or {})
        self._is_seeded = True
        self.agents = _SIDES[:]
        return _by_side(self._games.observe()), _by_side(self._games.info())

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        if not self.agents:
            raise TetrisError("no duel is under way; call reset()")
        if set(actions) != set(_SIDES):
            raise TetrisError(f"a step needs an action for each of {_SIDES}, not {list(actions)}")
        both = np.array([actions[side] for side in _SIDES]).astype(np.int64, casting="same_kind")
        rewards, is_decided, is_capped = self._games.step_all(both)
        if is_decided or is_capped:
            self.agents = []
        return (
            _by_side(self._games.observe()),
            dict(zip(_SIDES, rewards.tolist(), strict=True)),
            dict.fromkeys(_SIDES, bool(is_decided)),
            dict.fromkeys(_SIDES, bool(is_capped)),
            _by_side(self._games.info()),
        )

    def render(self) -> Any:
        return rendered(self._games.visible_boards(), self.render_mode)


def _by_side(both: dict[str, Any]) -> dict[str, Any]:
    return {
        side: {name: values[place] for name, values in both.items()}
        for place, side in enumerate(_SIDES)
    }


parallel_env = DuelParallelEnv


def env(**options: Any) -> Any:
    """The same duel, for PettingZoo's interface in which the sides take turns."""
    return parallel_to_aec(parallel_env(**options))
