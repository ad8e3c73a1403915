"""From whatever a user calls a player to what the native side takes, in any game."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from . import _native
from ._bots import BotLike, Entry, entry_of, is_program, is_python
from ._game import game
from ._native import Agent, Game, TetrisError
from ._policy import Decide, Policy

AgentLike = BotLike | Decide
Contestant = Entry | _native.Policy


def found(player: AgentLike) -> AgentLike:
    """The agent that a name or a file stands for. Any other player stays as it is."""
    if isinstance(player, str | PathLike) and not is_program(player):
        return Agent(player)
    return player


def game_for(players: Sequence[AgentLike], options: Mapping[str, Any]) -> Game:
    """The game that the options ask for, or else the one that the `found` players are made for."""
    needs_bots = any(is_program(player) or isinstance(player, type) for player in players)
    if needs_bots and not {"game", "variant"} & set(options):
        options = {**options, "game": "guideline"}
    return game([player for player in players if isinstance(player, Agent)], **options)


def contestant(player: Any, played: Game) -> Contestant:
    """A function is a bot in a game that has bots, and a `Policy` in any other."""
    if played.has_bots or not is_python(player):
        return entry_of(player)
    if isinstance(player, Policy):
        return player._player()
    if not callable(player):
        raise TetrisError(f"a player is an agent, its name, a Policy or a function, not {player!r}")
    return Policy(player)._player()
