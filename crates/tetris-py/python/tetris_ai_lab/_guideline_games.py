"""The games behind an environment of the guideline game: one or many, solo games or duels."""

import json
import operator
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._bots import BotLike, entry_of, is_python
from ._game import check_counts, game, seconds_of, start_of
from ._native import Tables, TetrisError
from ._spaces import Observation, extras_of, guideline_space

# The options that `reset` takes, for one game.
_START = {"position", "page"}
_ROWS_SHOWN = 22


def _as_text(options: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


class GuidelineGames:
    """``count`` is None for a single environment. Only a single solo game can be pickled."""

    def __init__(
        self,
        count: int | None,
        reward: str,
        *,
        is_duel: bool = False,
        opponent: BotLike | None = None,
        think: float | None = None,
        features: Sequence[str] = (),
        formulas: Mapping[str, str] | None = None,
        afterstates: bool = False,
        threads: int = 0,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if opponent is None and options.get("nodes") is not None:
            raise TetrisError("nodes is for an agent, not the game; give it to Agent.act")
        if opponent is None and think is not None:
            raise TetrisError("think is for an opponent; leave it out")
        if opponent is not None and not is_duel:
            raise TetrisError("an opponent needs the environment TetrisLab/Duel-v0")
        check_counts(threads=threads)
        # A step is a piece. To Gymnasium, -1 means no limit.
        if max_episode_steps not in (None, -1):
            limit = options.get("max_pieces") or max_episode_steps
            options["max_pieces"] = min(limit, max_episode_steps)
        self._options = options
        self._choices: dict[str, Any] = {
            "count": count,
            "is_duel": is_duel,
            "opponent": None if opponent is None else entry_of(opponent),
            "think": seconds_of(think),
            "reward": reward,
            # Threads would only fight over the GIL.
            "threads": 1 if opponent is not None and is_python(opponent) else threads,
            "extras": extras_of(features, formulas or {}, afterstates),
        }
        self._has_both_sides = is_duel and opponent is None
        self._set_up()

    def _set_up(self) -> None:
        self._game = game(variant="guideline", **self._options)
        self._tables = Tables(self._game, self._choices)
        # A single game's state is how it started, and the actions since.
        self._start: dict[str, Any] = {}
        self._seed, self._number = 0, 0
        self._actions: list[int] = []

    def spaces(self) -> tuple[Any, Any]:
        seen = guideline_space(self.observe(), self._tables.counts_chains)
        actions: spaces.Space[Any] = spaces.Discrete(Tables.ACTIONS)
        if self._has_both_sides and self._choices["count"] is not None:
            return batch_space(seen, 2), batch_space(actions, 2)
        return seen, actions

    def reset(self, seeds: Mapping[int, int | None], options: Mapping[str, Any]) -> None:
        start = start_of(self._game, options)
        for index, seed in seeds.items():
            self._tables.reset(index, None if seed is None else (seed, 0), start)
        self._warn_of_forfeits()
        self._start = {name: options[name] for name in _START & set(options)}
        seed = seeds.get(0)
        self._seed, self._number = (self._seed, self._number + 1) if seed is None else (seed, 0)
        self._actions = []

    def step(self, action: Any) -> tuple[float, bool, bool]:
        if not 0 <= (whole := operator.index(action)) < Tables.ACTIONS:
            raise TetrisError(f"an action is from 0 to {Tables.ACTIONS - 1}, not {action}")
        reward, is_decided, is_capped = self.step_all(np.array([whole], np.int64))
        self._actions.append(whole)
        return float(reward), bool(is_decided), bool(is_capped)

    def step_all(self, actions: NDArray[np.int64]) -> list[NDArray[Any]]:
        results = self._tables.step(actions.reshape(-1))
        self._warn_of_forfeits()
        return results

    def _warn_of_forfeits(self) -> None:
        """A broken opponent would otherwise pass for an easy one."""
        if self._choices["opponent"] is not None:
            for why in self._tables.take_forfeits():
                warnings.warn(f"the opponent forfeits: {why}", stacklevel=2)

    def observe(self) -> Observation:
        return self._tables.observe()

    def info(self) -> dict[str, Any]:
        return self._tables.info()

    def visible_boards(self) -> NDArray[Any]:
        """The two boards of a duel stand side by side, with a wall between them."""
        seen = self.observe()
        boards = [seen[name] for name in ("board", "opponent_board") if name in seen]
        if len(boards) == 2:
            boards.insert(1, np.full_like(boards[0][..., :1], 2))
        joined: NDArray[Any] = np.concatenate(boards, axis=-1)[..., -_ROWS_SHOWN:, :]
        return joined[..., 0, :, :] if self._has_both_sides else joined

    def _check_it_has_a_state(self) -> None:
        if self._choices["is_duel"] or self._choices["count"] is not None:
            raise TetrisError("a duel or a vector has no state to save; use copy.deepcopy")

    def state(self) -> str:
        self._check_it_has_a_state()
        options = _as_text(self._options | self._start)
        played = {"seed": self._seed, "number": self._number, "actions": self._actions}
        return json.dumps({"options": options, **played})

    def set_state(self, state: str) -> None:
        """The game is played again from its start, so `copy.deepcopy` is quicker in a long one."""
        self._check_it_has_a_state()
        # A state that turns out to be damaged must leave this game as it was.
        restored = self.__deepcopy__(None)
        try:
            restored._replay(json.loads(state))
        except TetrisError:
            raise
        except (KeyError, OverflowError, TypeError, ValueError) as cause:
            raise TetrisError("this is no state of Guideline-v0") from cause
        self.__dict__.update(restored.__dict__)

    def _replay(self, saved: dict[str, Any]) -> None:
        options = dict(saved["options"])
        self._start = {name: options.pop(name) for name in _START & set(options)}
        if "page" in self._start:
            self._start["page"] = int(self._start["page"])
        own = {name: value for name, value in self._options.items() if name not in _START}
        if options != _as_text(own):
            raise TetrisError("this state is of an environment with other options")
        self._seed, self._number, self._actions = saved["seed"], saved["number"], []
        start = game(variant="guideline", **own, **self._start)
        self._tables.reset(0, (self._seed, self._number), start)
        for action in saved["actions"]:
            self.step(action)

    def __deepcopy__(self, _: object) -> "GuidelineGames":
        copy = object.__new__(GuidelineGames)
        copy.__dict__.update(self.__dict__, _tables=self._tables.copy(), _actions=self._actions[:])
        return copy

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        return self._options, self._choices, self.state()

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any], str]) -> None:
        self._options, self._choices, played = state
        self._has_both_sides = False
        self._set_up()
        self.set_state(played)
