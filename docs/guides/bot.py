"""A complete bot for the Tetris Bot Protocol. It needs only Python 3.10 or later.

It drops the current piece straight down wherever that leaves the best board, and never uses hold.
Try it with:  tetris versus "tbp:python3 bot.py" dt-20 --games 4
"""

import json
import sys
from itertools import pairwise
from typing import Any

WIDTH = 10
SPAWN_ROW = 19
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

Json = dict[str, Any]
Cells = set[tuple[int, int]]


def cells_of(location: Json) -> Cells:
    offsets = NORTH[location["type"]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        offsets = [(y, -x) for x, y in offsets]
    return {(location["x"] + x, location["y"] + y) for x, y in offsets}


def fits(board: Cells, location: Json) -> bool:
    return all(0 <= x < WIDTH and y >= 0 and (x, y) not in board for x, y in cells_of(location))


def drops(board: Cells, piece: str) -> list[Json]:
    """Every place where the piece comes to rest if it falls straight down."""
    found = []
    for orientation in ORIENTATIONS:
        for x in range(WIDTH):
            location: Json = {"type": piece, "orientation": orientation, "x": x, "y": SPAWN_ROW}
            if not fits(board, location):
                # As in the rules, a piece that is blocked may appear one row higher.
                location["y"] += 1
            if not fits(board, location):
                continue
            while fits(board, {**location, "y": location["y"] - 1}):
                location["y"] -= 1
            found.append(location)
    return found


def lock(board: Cells, location: Json) -> Cells:
    """The board after the piece has locked and full rows have gone."""
    board = board | cells_of(location)
    rows = {y for _, y in cells_of(location)}
    full = [y for y in rows if all((x, y) in board for x in range(WIDTH))]
    return {(x, y - sum(row < y for row in full)) for x, y in board if y not in full}


def rate(board: Cells) -> float:
    """Higher is better. This is the place to start improving the bot."""
    heights = [0] * WIDTH
    for x, y in board:
        heights[x] = max(heights[x], y + 1)
    holes = sum(heights) - len(board)
    bumpiness = sum(abs(left - right) for left, right in pairwise(heights))
    return -0.5 * sum(heights) - 2.0 * holes - 0.3 * bumpiness


def suggest(board: Cells, piece: str) -> list[Json]:
    """All moves, best first. The referee skips any that the piece cannot reach."""
    ranked = sorted(drops(board, piece), key=lambda location: -rate(lock(board, location)))
    return [{"location": location, "spin": "none"} for location in ranked]


def read_board(rows: list[list[str | None]]) -> Cells:
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell is not None}


def send(message: Json) -> None:
    # Without the flush, the message would wait in a buffer and the referee would never get it.
    print(json.dumps(message), flush=True)


def main() -> None:
    board: Cells = set()
    queue: list[str] = []
    send({"type": "info", "name": "Dropper", "version": "1", "author": "you", "features": []})
    for line in sys.stdin:
        message = json.loads(line)
        match message["type"]:
            case "rules":
                send({"type": "ready"})
            case "start":
                board = read_board(message["board"])
                queue = message["queue"]
            case "suggest":
                send({"type": "suggestion", "moves": suggest(board, queue[0])})
            case "play":
                board = lock(board, message["move"]["location"])
                queue.pop(0)
            case "new_piece":
                queue.append(message["piece"])
            case "quit":
                return


if __name__ == "__main__":
    main()
