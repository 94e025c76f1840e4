"""The wording that the notes of all readers share."""

from collections.abc import Mapping, Sequence

from ..phrases import MOST_NAMED, listed


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def row_list(numbers: Sequence[int], noun: str = "Row") -> str:
    """Such as "Row 4" or "Rows 1–3, 7"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spans = (str(first) if first == last else f"{first}–{last}" for first, last in runs)
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed(spans, 200)}"


def unused_notes(reasons: Mapping[int, str], noun: str = "Row") -> list[str]:
    """One note for each reason, with the numbers of the rows that it holds for."""
    rows_of: dict[str, list[int]] = {}
    for number, reason in sorted(reasons.items()):
        rows_of.setdefault(reason, []).append(number)
    groups = list(rows_of.items())
    if len(groups) > MOST_NAMED:
        rest = [number for _, numbers in groups[MOST_NAMED:] for number in numbers]
        groups[MOST_NAMED:] = [("other such faults", rest)]
    return [f"{row_list(numbers, noun)} not used: {reason}." for reason, numbers in groups]
