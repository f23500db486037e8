#!/usr/bin/env python3
"""An Othello engine to start from. It speaks the native protocol; make `choose` cleverer.

    outflank-referee check 'cmd=python3 starter_engine.py'
    outflank-referee --engine 'cmd=python3 starter_engine.py' --engine cmd=outflank option.Level=2

Standard output is for the protocol alone. Print anything else to `sys.stderr`.
"""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

Square = tuple[int, int]  # Column and row, from zero: a1 is (0, 0).
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


@dataclass(frozen=True)
class Board:
    """A position, seen by the side to move."""

    size: int
    own: frozenset[Square]
    other: frozenset[Square]

    @staticmethod
    def start(size: int) -> Board:
        low, high = size // 2 - 1, size // 2
        return Board(size, frozenset({(high, low), (low, high)}), frozenset({(low, low), (high, high)}))

    def flips(self, square: Square) -> set[Square]:
        """The discs that a move on this empty square would turn over."""
        flipped: set[Square] = set()
        for dx, dy in DIRECTIONS:
            x, y = square
            run = []
            while (x := x + dx, y := y + dy) in self.other:
                run.append((x, y))
            if (x, y) in self.own:
                flipped.update(run)
        return flipped

    def moves(self) -> list[Square]:
        squares = {(x, y) for x in range(self.size) for y in range(self.size)}
        return [square for square in sorted(squares - self.own - self.other) if self.flips(square)]

    def play(self, move: Square | None) -> Board:
        """The position after a move, or after a pass if there is none."""
        gained = set() if move is None else self.flips(move) | {move}
        return Board(self.size, self.other - gained, self.own | gained)


def choose(board: Board, seconds: float | None) -> Square:
    """A legal move, of which there is at least one, within `seconds` if the game is timed.

    This one takes a corner if it can, and otherwise leaves the opponent the fewest replies.
    """
    edges = (0, board.size - 1)
    corners = [(x, y) for x, y in board.moves() if x in edges and y in edges]
    return min(corners or board.moves(), key=lambda move: len(board.play(move).moves()))


def set_board(size: int, words: list[str]) -> tuple[Board, bool]:
    """The position of a `setboard` line, and whether Black is to move. The referee writes passes out."""
    board, black = Board.start(size), True
    if words[0] != "startpos":
        size, black = round(len(words[0]) ** 0.5), words[1] == "X"
        discs = [frozenset((i % size, i // size) for i, d in enumerate(words[0]) if d == disc) for disc in "XO"]
        board = Board(size, discs[not black], discs[black])
    for word in re.findall(r"pass|[a-j]\d+", " ".join(words[1:])):
        board = board.play(None if word == "pass" else (ord(word[0]) - ord("a"), int(word[1:]) - 1))
        black = not black
    return board, black


def time_for_move(board: Board, black: bool, words: list[str]) -> float | None:
    """The seconds that a `go` line leaves for this move: the move time, or an equal share of the clock."""
    moves_left = (board.size**2 - len(board.own) - len(board.other)) // 2 + 1
    shares = {"movetime": 1, "btime" if black else "wtime": moves_left}
    return min((int(words[words.index(key) + 1]) / 1000 / n for key, n in shares.items() if key in words), default=None)


def say(line: str) -> None:
    # Without the flush the line would wait in a buffer, and the referee would wait for it.
    print(line, flush=True)


def main() -> None:
    board, black = Board.start(8), True
    for line in sys.stdin:
        match line.split():
            case ["hello"]:
                say("id name Starter 1")
                say("hellook")
            case ["isready"]:
                say("readyok")
            case ["newgame", *size]:
                board, black = Board.start(int(size[1]) if size else 8), True
            case ["setboard", *words]:
                board, black = set_board(board.size, words)
            case ["go", *words] if board.moves():
                x, y = choose(board, time_for_move(board, black, words))
                say(f"bestmove {chr(ord('a') + x)}{y + 1}")
            case ["go", *_]:
                say("bestmove pass" if board.play(None).moves() else "bestmove none")
            case ["quit"]:
                return
            case [command, *_]:
                say(f"error unknown command {command}")


if __name__ == "__main__":
    main()
