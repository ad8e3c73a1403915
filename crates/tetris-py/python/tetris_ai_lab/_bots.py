"""Whatever can play the guideline game, in the form that the native side takes."""

from collections.abc import Callable
from os import PathLike
from typing import Any

import numpy as np

from . import _native
from ._native import Agent, Tables, TetrisError
from ._policy import Policy
from ._spaces import DT_FEATURES
from ._state import GameState

Choose = Callable[[GameState], Any]
BotLike = Agent | Policy | Choose | type | str | PathLike[str]
Entry = Agent | str | Callable[[], Callable[[_native.State], int | None]]


def is_program(player: object) -> bool:
    return isinstance(player, str) and player.startswith("tbp:")


def is_python(player: object) -> bool:
    return not isinstance(player, Agent | str | PathLike)


def name_of(player: object) -> str:
    if isinstance(player, Policy):
        return player.name
    if isinstance(player, str | PathLike):
        return str(player)
    if isinstance(player, Agent):
        return next((name for name in Agent.names() if Agent(name) == player), "agent")
    return str(getattr(player, "__name__", type(player).__name__))


def entry_of(bot: BotLike) -> Entry:
    if isinstance(bot, Agent):
        return bot
    if isinstance(bot, str | PathLike):
        return str(bot) if is_program(bot) else Agent(bot)
    if not isinstance(bot, Policy | type):
        _choose_of(bot)

    def start() -> Callable[[_native.State], int | None]:
        # A class gets a fresh instance for each game, so that it can keep a plan between moves.
        choose = _choose_of(bot() if isinstance(bot, type) else bot)
        return lambda state: _index(choose(GameState._of(state)))

    return start


def _choose_of(bot: Any) -> Choose:
    if isinstance(bot, Policy):
        return lambda state: _policys_choice(bot, state)
    choose: Choose = getattr(bot, "choose", bot)
    if not callable(choose):
        raise TetrisError(
            f"a bot is a name, a function of a GameState or a class with choose(state), not {bot!r}"
        )
    return choose


def _index(answer: Any) -> int | None:
    if answer is None:
        return None
    if isinstance(answer, bool) or not isinstance(answer, int | np.integer):
        raise TetrisError(f"a bot returns the index of one of state.placements(), not {answer!r}")
    return int(answer)


def _policys_choice(policy: Policy, state: GameState) -> int | None:
    """Asks it about a batch of one observation, as the environments give them."""
    # The default features are those of the research game.
    features = () if policy.features is DT_FEATURES else policy.features
    seen = state.observe(features, policy.formulas, policy.afterstates)
    legal = np.flatnonzero(seen["action_mask"])
    if len(legal) == 0:
        return None
    answer = np.asarray(policy.function({name: part[None] for name, part in seen.items()}))
    if answer.shape == (1,) and answer.dtype.kind in "iu":
        if answer[0] not in legal:
            raise TetrisError(f"{policy.name} chose the action {answer[0]}, which is masked")
        return state._index_of(answer[0])
    if answer.shape == (1, Tables.ACTIONS):
        actions, scores = legal, answer[0, legal]
    elif answer.shape == (1, Tables.MOST_LISTED) and "actions" in seen:
        is_listed = seen["actions"] >= 0
        actions, scores = seen["actions"][is_listed], answer[0, is_listed]
    else:
        raise TetrisError(
            f"{policy.name} must return whole actions of shape (1,), or scores for the mask or "
            f"for the listed actions, not shape {answer.shape} and type {answer.dtype}"
        )
    if np.isnan(scores).any():
        raise TetrisError(f"{policy.name} gave a legal action the score NaN")
    return state._index_of(actions[scores.argmax()])
