"""What `tetris versus` does for two bots."""

from dataclasses import dataclass
from os import PathLike
from typing import Any

from . import _native
from ._bots import BotLike, entry_of, is_python, name_of
from ._game import check_counts, game, seconds_of, seed_of
from ._native import TetrisError
from ._scoring import Interval


@dataclass(frozen=True)
class Match:
    """The result of a match. Each pair has the first bot's value, and then the second's."""

    names: tuple[str, str]
    games: int
    wins: tuple[int, int]
    draws: int
    win_rate: Interval
    """The first bot's share of the games, in which a draw counts as half."""
    attack_per_piece: tuple[float, float]
    forfeits: tuple[list[str], list[str]]
    """The reason for each game that was given away."""
    skipped_suggestions: tuple[int, int]
    """The illegal moves that a program listed before a legal one."""


def versus(
    first: BotLike,
    second: BotLike,
    *,
    games: int = 100,
    rules: str | PathLike[str] | None = None,
    think: float | None = None,
    nodes: int | None = None,
    pps: float | tuple[float, float] | None = None,
    seed: int = 0,
    trace: str | PathLike[str] | None = None,
    threads: int = 0,
) -> Match:
    """Plays duels of the guideline game, in pairs with the same pieces.

    A bot is one of our agents, a program as ``"tbp:COMMAND"``, a `Policy`, a function that gives
    the index of a placement for a `GameState`, or a class with such a method ``choose``.
    ``think`` is the seconds for a move, 0.02 unless ``nodes`` is given. Python code has no limit.
    """
    check_counts(games=games, nodes=nodes, threads=threads)
    if games < 2 or games % 2:
        raise TetrisError(f"games come in pairs, so their number must be even, and not {games}")
    if think is not None and nodes is not None:
        raise TetrisError("give think or nodes, and not both")
    bots = (first, second)
    terms = {
        "games": games,
        "think": seconds_of(think),
        "nodes": nodes,
        "pps": (pps, pps) if isinstance(pps, int | float) else pps,
        "seed": seed_of(seed),
        "trace": trace,
        # Threads would only fight over the GIL.
        "threads": threads or int(any(map(is_python, bots))),
    }
    entries = [(name_of(bot), entry_of(bot)) for bot in bots]
    result = _native.versus(entries, game(variant="guideline", rules=rules), terms)
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in result.items()
    }
    fields["win_rate"] = Interval(*result["win_rate"])
    return Match(names=(name_of(first), name_of(second)), **fields)
