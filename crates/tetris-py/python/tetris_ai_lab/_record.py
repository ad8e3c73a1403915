"""An agent's play, as arrays to learn from."""

from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._bots import BotLike, entry_of, is_python
from ._game import check_counts, seconds_of, seed_of
from ._native import Agent, TetrisError
from ._players import found, game_for
from ._spaces import Observation, extras_of, wanted


def record(
    agent: BotLike,
    *,
    games: int = 1,
    max_pieces: int = 1000,
    features: Sequence[str] = (),
    formulas: Mapping[str, str] | None = None,
    afterstates: bool = False,
    think: float | None = None,
    seed: int = 0,
    threads: int = 0,
    **options: Any,
) -> Observation:
    """Plays the games of `evaluate`, and returns arrays with a row for each move.

    They are what the game's environment observed before the move, with the ``action`` that was
    taken, the four ``cells`` that were filled, and the number of the ``game``.
    """
    check_counts(games=games, max_pieces=max_pieces, threads=threads)
    if games == 0 or max_pieces == 0:
        raise TetrisError("games and max_pieces must be at least 1")
    player: Any = found(agent)
    played = game_for([player], options)
    threads = threads or int(is_python(player))
    order = {"games": games, "max_pieces": max_pieces, "seed": seed_of(seed), "threads": threads}
    if played.has_bots:
        extras = extras_of(features, formulas or {}, afterstates)
        return _native.record_guideline(entry_of(player), played, order, extras, seconds_of(think))
    if not isinstance(player, Agent) or think is not None:
        raise TetrisError('think, and players that are not our agents, need game="guideline"')
    return _native.record(player, played, order, wanted(features, formulas or {}), afterstates)
