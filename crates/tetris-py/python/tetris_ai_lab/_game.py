"""A game from keywords. They are the command line's game flags, read by the same parser."""

from collections.abc import Sequence
from os import PathLike

from ._native import Agent, Game, TetrisError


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


def seed_of(seed: int) -> int:
    """Our seeds have 64 bits. NumPy's and Gymnasium's may have more, which are dropped."""
    if seed < 0:
        raise TetrisError(f"a seed cannot be negative, and this is {seed}")
    return int(seed) % 2**64
