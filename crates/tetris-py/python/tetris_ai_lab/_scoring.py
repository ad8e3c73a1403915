"""What `tetris eval` and `tetris compare` do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._bots import is_python, name_of
from ._game import check_counts, seconds_of, seed_of
from ._native import TetrisError
from ._players import AgentLike, contestant, found, game_for


class Interval(NamedTuple):
    """A mean and its 95% interval. Without ``high``, read the mean as "at least"."""

    mean: float
    low: float
    high: float | None


_UNKNOWN = Interval(0.0, 0.0, None)


class PerGame(NamedTuple):
    """An entry for each game that was played out, by its number."""

    lines: NDArray[np.int64]
    pieces: NDArray[np.int64]
    lost: NDArray[np.bool_]
    clears: NDArray[np.int64]
    """A row of singles, doubles, triples and tetrises."""


@dataclass(frozen=True)
class Score:
    """A player's mean game length, and how it was found."""

    lines: Interval
    pieces: Interval
    uncapped_lines: Interval
    """``lines``, or if games were capped, an estimate of what they would have come to."""
    method: Literal["play", "split"]
    games: int
    capped: int
    pieces_played: int
    trusted: bool
    """False for an estimate that rests on too few losses."""
    score_per_piece: Interval = _UNKNOWN
    """At 100, 300, 500 and 800 points for one to four rows."""
    classic_score_per_piece: Interval = _UNKNOWN
    """At 40, 100, 300 and 1,200."""
    tetris_rate: Interval = _UNKNOWN
    per_game: PerGame | None = field(default=None, compare=False, repr=False)
    """None for an estimate."""
    attack_per_piece: Interval | None = None
    """Only the guideline game has it."""
    points: Interval | None = None
    """Of a whole game. Only NES Tetris has it."""


@dataclass(frozen=True)
class Standing:
    """One place in a ranking."""

    agent: AgentLike
    score: Score
    ratio_to_next: Interval | None
    beats_next: bool
    """Whether it is better than the next with 95% confidence."""

    @property
    def name(self) -> str:
        return name_of(self.agent)


def _assess(
    agents: Sequence[AgentLike],
    *,
    method: str = "auto",
    games: int | None = None,
    budget: int | None = None,
    spacing: int | None = None,
    objective: str | None = None,
    seed: int = 0,
    threads: int = 0,
    trace: str | PathLike[str] | None = None,
    think: float | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    if isinstance(agents, str):
        raise TetrisError(f"give a list of agents, such as [{agents!r}]")
    players = [found(agent) for agent in agents]
    # Threads would only fight over the GIL.
    threads = threads or int(any(map(is_python, players)))
    check_counts(
        games=games,
        budget=budget,
        spacing=spacing,
        threads=threads,
        max_pieces=options.get("max_pieces"),
    )
    measuring = dict(
        method=method,
        games=games,
        budget=budget,
        spacing=spacing,
        objective=objective,
        trace=trace,
        think=seconds_of(think),
    )
    played = game_for(players, options)
    contestants = [contestant(player, played) for player in players]
    return _native.assess(contestants, played, measuring, seed_of(seed), threads)


def _score(fields: dict[str, Any]) -> Score:
    own: dict[str, Any] = {
        name: Interval(*value) if isinstance(value, tuple) else value
        for name, value in fields.items()
        if name not in ("next", "rank")
    }
    rows = own.pop("per_game").reshape(-1, 7)
    per_game = PerGame(rows[:, 0], rows[:, 1], rows[:, 2] == 1, rows[:, 3:]) if len(rows) else None
    return Score(**own, per_game=per_game)


def evaluate(agent: AgentLike, **options: Any) -> Score:
    """Scores an agent, a `Policy` or a bot, exactly as `tetris eval` does.

    The options are that command's flags: ``size``, ``top_out``, ``pieces``, ``preview``,
    ``gravity``, ``position``, ``page``, ``max_pieces``, ``method``, ``games``, ``budget``,
    ``spacing``, ``trace``, ``think``, ``seed`` and ``threads``; and ``game``, with that game's own.
    """
    return evaluate_each([agent], **options)[0]


def evaluate_each(agents: Sequence[AgentLike], **options: Any) -> list[Score]:
    """As `evaluate` for each agent, in order, on the same pieces."""
    return [_score(fields) for fields in _assess(agents, **options)]


def compare(agents: Sequence[AgentLike], **options: Any) -> list[Standing]:
    """Ranks agents as `tetris compare` does, with `evaluate`'s options and ``objective``."""
    assessed = _assess(agents, **options)
    standings = []
    for agent, fields in sorted(zip(agents, assessed, strict=True), key=lambda x: x[1]["rank"]):
        ratio, beats = fields["next"] or (None, False)
        standings.append(Standing(agent, _score(fields), ratio and Interval(*ratio), beats))
    return standings
