"""What `tetris pc` does."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from . import _native
from ._game import check_counts
from ._state import BoardLike, start_on


class PlacedPiece(NamedTuple):
    piece: str
    cells: list[tuple[int, int]]
    """From the left wall and the floor, on the board as the moves before it left it."""


@dataclass(frozen=True)
class PerfectClear:
    moves: list[PlacedPiece]
    fumen: str | None
    """It has a page for each move."""


@dataclass(frozen=True)
class PerfectClearChance:
    lines: int
    queues: int
    solved: int
    failed: list[str]
    """The queues that have no perfect clear."""


def _start(
    board: BoardLike, hold: str | None, page: int, rules: str | PathLike[str] | None
) -> tuple[_native.Game, _native.State]:
    start, cells = start_on(board, page, {"rules": rules})
    unused = {"queue": None, "combo": 0, "back_to_back": 0, "incoming": 0, "seed": 0}
    return start, _native.State(start, {"board": cells, "hold": hold, **unused})


def perfect_clear(
    board: BoardLike = None,
    queue: str | None = None,
    hold: str | None = None,
    *,
    lines: int | None = None,
    use_hold: bool = True,
    rules: str | PathLike[str] | None = None,
    page: int = 1,
) -> PerfectClear | None:
    """Moves that empty the board, or None if it is proved that there are none.

    The first three arguments are those of `GameState`. Without ``lines``, each height up to 6 is
    tried that the queue is long enough for.
    """
    check_counts(lines=lines)
    solution = _native.perfect_clear(*_start(board, hold, page, rules), queue, lines, use_hold)
    if solution is None:
        return None
    moves, fumen = solution
    return PerfectClear([PlacedPiece(*move) for move in moves], fumen)


def perfect_clear_chance(
    board: BoardLike,
    patterns: str | Sequence[str],
    hold: str | None = None,
    *,
    lines: int | None = None,
    use_hold: bool = True,
    rules: str | PathLike[str] | None = None,
    page: int = 1,
    threads: int = 0,
) -> PerfectClearChance:
    """How many of the queues of solution-finder's ``patterns``, such as ``*p7``, have one."""
    check_counts(lines=lines, threads=threads)
    text = patterns if isinstance(patterns, str) else "\n".join(patterns)
    _, state = _start(board, hold, page, rules)
    height, queues, failed = _native.perfect_clear_chance(state, text, lines, use_hold, threads)
    return PerfectClearChance(height, queues, queues - len(failed), failed)
