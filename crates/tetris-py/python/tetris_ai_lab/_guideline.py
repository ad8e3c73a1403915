"""The Gymnasium environment of the guideline game."""

import json
import operator
import warnings
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._game import game, seed_of
from ._native import Guideline, TetrisError
from ._spaces import METADATA, Observation, check_render_mode, rendered

# The options that `reset` takes, for one game.
_START = {"position", "page"}


def _as_text(options: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


class _Episode:
    """One game. It is pickled as what it started from and its actions."""

    def __init__(self, options: dict[str, Any], seed: int, number: int) -> None:
        self.start = (options, seed, number)
        self.actions: list[int] = []
        self.native = Guideline(game(variant="guideline", **options), seed, number)

    def step(self, action: int) -> tuple[bool, bool]:
        ends = self.native.step(action)
        self.actions.append(action)
        return ends

    def __deepcopy__(self, _: object) -> "_Episode":
        copy = object.__new__(_Episode)
        copy.__dict__.update(start=self.start, actions=self.actions[:], native=self.native.copy())
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        return _Episode, self.start, self.actions

    def __setstate__(self, actions: list[int]) -> None:
        for action in actions:
            self.step(action)


class GuidelineEnv(gymnasium.Env[Observation, Any]):
    """The guideline game, a piece a step.

    An action is ``((hold * 4 + facing) * 10 + x) * 22 + y``; a masked one loses.
    """

    metadata = METADATA

    def __init__(
        self, reward: str = "attack", render_mode: str | None = None, **options: Any
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        if options.get("nodes") is not None:
            raise TetrisError("nodes is for an agent, not the game; give it to Agent.act")
        self._options = options
        self._episode = _Episode(options, 0, 0)
        self._seeded_by: np.random.Generator | None = None
        self._reward = reward
        if reward not in self._info():
            raise TetrisError(f"unknown reward {reward!r}; use one of {', '.join(self._info())}")
        seen = self._episode.native.observe()
        self.action_space = spaces.Discrete(Guideline.ACTIONS)
        parts: spaces.Space[Any] = spaces.Dict(
            board=spaces.Box(0, 1, seen["board"].shape, np.uint8),
            pieces=spaces.MultiDiscrete([7] * len(seen["pieces"])),
            state=spaces.MultiDiscrete([8, 100, 2, 100]),
            action_mask=spaces.MultiBinary(Guideline.ACTIONS),
        )
        self.observation_space = parts

    def _info(self) -> dict[str, Any]:
        return dict(self._episode.native.info())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``options`` may have a ``position``, with its ``page``, for this one game."""
        super().reset(seed=seed)
        own = {name: (options or {})[name] for name in _START & set(options or {})}
        if unknown := [name for name in options or {} if name not in own]:
            message = f"reset() ignores the options {unknown}; give a game's options to make()"
            warnings.warn(message, stacklevel=2)
        if seed is None and self._seeded_by is not self.np_random:
            seed = int(self.np_random.integers(2**63))
        self._seeded_by = self.np_random
        _, last_seed, number = self._episode.start
        start = (last_seed, number + 1) if seed is None else (seed_of(seed), 0)
        self._episode = _Episode(self._options | own, *start)
        return self._episode.native.observe(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not 0 <= (whole := operator.index(action)) < Guideline.ACTIONS:
            raise TetrisError(f"an action is from 0 to {Guideline.ACTIONS - 1}, not {action}")
        before = self._info()[self._reward]
        lost, capped = self._episode.step(whole)
        info = self._info()
        reward = float(info[self._reward] - before)
        return self._episode.native.observe(), reward, lost, capped, info

    def get_state(self) -> str:
        """Where the game stands, the pieces to come included."""
        options, seed, number = self._episode.start
        game = {"seed": seed, "number": number, "actions": self._episode.actions}
        return json.dumps({"options": _as_text(options), **game})

    def set_state(self, state: str) -> Observation:
        """Goes back to a `get_state` of an environment with the same options, and observes it.

        The game is played again from its start, so `copy.deepcopy` is quicker in a long one.
        """
        try:
            saved = json.loads(state)
            options = dict(saved["options"])
            start = {name: options.pop(name) for name in _START & set(options)}
            if "page" in start:
                start["page"] = int(start["page"])
            own = {
                name: text for name, text in _as_text(self._options).items() if name not in _START
            }
            if options != own:
                raise TetrisError("this state is of an environment with other options")
            others = {name: self._options[name] for name in own}
            episode = _Episode(others | start, saved["seed"], saved["number"])
            for action in saved["actions"]:
                episode.step(action)
        except TetrisError:
            raise
        except (KeyError, OverflowError, TypeError, ValueError) as cause:
            raise TetrisError("this is no state of Guideline-v0") from cause
        self._episode = episode
        self._seeded_by = self.np_random
        return episode.native.observe()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal and do not lock out."""
        return self._episode.native.observe()["action_mask"].astype(bool)

    def render(self) -> Any:
        return rendered(self._episode.native.observe()["board"][-22:], self.render_mode)
