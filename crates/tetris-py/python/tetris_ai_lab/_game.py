"""A game from keywords. They are the command line's game flags, read by the same parser."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from ._native import Agent, Game, TetrisError

_SMALL_COUNTS = {"spacing", "combo", "back_to_back", "incoming", "rows"}


def game(
    agents: Sequence[Agent] = (),
    max_pieces: int | None = None,
    position: str | PathLike[str] | None = None,
    page: int = 1,
    **options: object,
) -> Game:
    """An option that is None or left out comes from the agents' runs, or has its default."""
    known = Game.options()
    if "game" in options:
        options["variant"] = options.pop("game")
    for name in options:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}; a game has {', '.join(known)}")
    given = [(name, str(value)) for name, value in options.items() if value is not None]
    made = Game(agents, given, max_pieces)
    if position is None and page != 1:
        raise TetrisError("page needs a position")
    return made if position is None else made.starting_at(position, page)


def start_of(usual: Game, options: Mapping[str, Any]) -> Game | None:
    """The game that the options of an environment's ``reset`` ask for, if they do."""
    position = options.get("position")
    return None if position is None else usual.starting_at(position, options.get("page", 1))


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not 0 <= count < (2**32 if name in _SMALL_COUNTS else 2**64):
            raise TetrisError(f"{name} is negative or far too large: {count}")


def seconds_of(think: float | None) -> float | None:
    if isinstance(think, str):
        raise TetrisError(f"think is a number of seconds, such as 0.02, and not {think!r}")
    return think


def seed_of(seed: int) -> int:
    """Our seeds have 64 bits. NumPy's and Gymnasium's may have more, which are dropped."""
    if seed < 0:
        raise TetrisError(f"a seed cannot be negative, and this is {seed}")
    return int(seed) % 2**64
