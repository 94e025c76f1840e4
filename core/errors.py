"""The errors that PMI Lab raises on purpose."""

from collections.abc import Sequence


class InputError(ValueError):
    """Something is wrong with the input. The message is fit to show to a user, as plain text."""


class UnknownWordError(InputError):
    """A word has no vector. The message says why; `suggestions` are close spellings that have one."""

    def __init__(self, word: str, reason: str, suggestions: Sequence[str] = ()) -> None:
        offer = f" Close spellings: {', '.join(suggestions)}." if suggestions else ""
        super().__init__(f"“{word}” {reason}.{offer}")
        self.word = word
        self.reason = reason
        self.suggestions = tuple(suggestions)
