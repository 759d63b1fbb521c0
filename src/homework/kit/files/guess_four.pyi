"""What a program finds on `me`, for editors. There is no such module at run time: import it under TYPE_CHECKING."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Clue = tuple[str, int, int]
"""A guess, with its exact and misplaced."""

class _Node:
    name: str
    nodes: list[str]
    """All the nodes, in the same order everywhere."""
    peers: list[str]
    """The other nodes."""
    sender: str
    """In on_message, the node that sent it."""
    disk: dict[str, Any]
    """JSON values that survive a restart, as they were when the last handler ended."""

    def send(self, message: object, to: str | None = None) -> None:
        """Sends a copy, as JSON. `to` may be left out where there is one peer."""

    def set_timer(self, name: object, ms: float) -> None:
        """Has on_timer called with this name. It replaces a running timer of that name."""

    def cancel_timer(self, name: object) -> None: ...

    # Your own attributes, and those that the handout names.
    def __getattr__(self, name: str) -> Any: ...
    def __setattr__(self, name: str, value: Any) -> None: ...

class Me(_Node):
    def report(self, report: Mapping[str, object], /) -> None:
        """Tells the node's user a dict with a "kind". It is never lost."""

class Player(_Node):
    """`me` in Guess Four."""

    secret: str
    opens: bool
    """Whether it guesses first."""
    limit: int
    """The guesses that each side may make."""

    def report(self, turn: int, guess: str, exact: int, misplaced: int) -> None:
        """Tells the main thread of one of its own turns. It is never lost."""

    def score(self, secret: str, guess: str) -> tuple[int, int]:
        """Exact and misplaced."""

    def fitting(self, clues: Iterable[Sequence[str | int]]) -> list[str]:
        """All the codes that fit, lowest first."""

    def suggest(self, clues: Iterable[Sequence[str | int]]) -> str:
        """The lowest code that fits."""
