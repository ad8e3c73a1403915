"""A complete bot for the Tetris Bot Protocol. It needs only Python 3.10 or later.

It drops the current piece, or the one that hold gives, wherever that leaves the best board.
Try it with:  tetris versus "tbp:python3 bot.py" dt-20 --games 4
"""

import argparse
import json
import sys
from itertools import pairwise
from typing import Any

WIDTH = 10
ORIENTATIONS = ["north", "east", "south", "west"]

# Each piece's cells around its centre when it faces north. x goes right and y goes up.
NORTH = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}

# Each is also a flag, such as --holes=-3, so that `tetris tune` can set it.
WEIGHTS = {"height": -0.1, "holes": -3.0, "bumpiness": -0.4, "attack": 1.0, "burn": -0.5}

Json = dict[str, Any]
# A number for each column, in which bit y is set if row y is filled.
Board = list[int]


def offsets_of(piece: str, orientation: str) -> list[tuple[int, int]]:
    offsets = NORTH[piece]
    for _ in range(ORIENTATIONS.index(orientation)):
        offsets = [(y, -x) for x, y in offsets]
    return offsets


def drops(board: Board, piece: str) -> list[Json]:
    """Every place where the piece comes to rest if it falls straight down."""
    found = []
    for orientation in ORIENTATIONS:
        offsets = offsets_of(piece, orientation)
        for x in range(WIDTH):
            if all(0 <= x + dx < WIDTH for dx, _ in offsets):
                y = max(board[x + dx].bit_length() - dy for dx, dy in offsets)
                found.append({"type": piece, "orientation": orientation, "x": x, "y": y})
    return found


def lock(board: Board, location: Json) -> tuple[Board, int]:
    """The board after the piece has locked and full rows have gone, and how many those were."""
    board = board.copy()
    for dx, dy in offsets_of(location["type"], location["orientation"]):
        board[location["x"] + dx] |= 1 << (location["y"] + dy)
    full = -1
    for column in board:
        full &= column
    # From the top down, so that the rows still to go keep their places.
    for y in reversed(range(full.bit_length())):
        if full >> y & 1:
            board = [column % (1 << y) | column >> (y + 1) << y for column in board]
    return board, full.bit_count()


def rate(board: Board, lines: int, weights: dict[str, float]) -> float:
    """Higher is better. This is the place to start improving the bot."""
    heights = [column.bit_length() for column in board]
    features = {
        "height": max(heights) ** 2 / 10,
        "holes": sum(heights) - sum(column.bit_count() for column in board),
        "bumpiness": sum(abs(left - right) for left, right in pairwise(heights)),
        "attack": [0, 0, 1, 2, 4][lines],
        "burn": lines == 1,
    }
    return sum(weights[name] * value for name, value in features.items())


class Bot:
    """The bot's own copy of the game."""

    def __init__(self, start: Json) -> None:
        rows = start["board"]
        self.board = [sum(1 << y for y, row in enumerate(rows) if row[x]) for x in range(WIDTH)]
        self.queue: list[str] = start["queue"]
        self.hold: str | None = start["hold"]

    def suggest(self, weights: dict[str, float]) -> list[Json]:
        """All moves, best first. The referee skips any that the piece cannot reach."""
        pieces = dict.fromkeys([self.queue[0], self.hold or self.queue[1]])
        locations = [location for piece in pieces for location in drops(self.board, piece)]
        locations.sort(key=lambda location: -rate(*lock(self.board, location), weights))
        return [{"location": location, "spin": "none"} for location in locations]

    def play(self, location: Json) -> None:
        self.board, _ = lock(self.board, location)
        current = self.queue.pop(0)
        if location["type"] != current:
            # The piece came out of hold or, if that was empty, from second place in the queue.
            if self.hold is None:
                self.queue.pop(0)
            self.hold = current


def send(message: Json) -> None:
    # Without the flush, the message would wait in a buffer and the referee would never get it.
    print(json.dumps(message), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name, weight in WEIGHTS.items():
        parser.add_argument(f"--{name}", type=float, default=weight)
    weights = vars(parser.parse_args())

    send({"type": "info", "name": "Dropper", "version": "2", "author": "you", "features": []})
    for line in sys.stdin:
        message = json.loads(line)
        match message["type"]:
            case "rules":
                send({"type": "ready"})
            case "start":
                bot = Bot(message)
            case "suggest":
                send({"type": "suggestion", "moves": bot.suggest(weights)})
            case "play":
                bot.play(message["move"]["location"])
            case "new_piece":
                bot.queue.append(message["piece"])
            case "quit":
                return


if __name__ == "__main__":
    main()
