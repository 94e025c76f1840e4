"""The benchmarks print Markdown, which the docs take as it is."""

import math
from collections.abc import Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) + "\n"


def number(value: float, form: str = ".3f") -> str:
    return "undefined" if math.isnan(value) else format(value, form).replace("-", "−")


def duration(seconds: float) -> str:
    return f"{seconds:.{0 if seconds >= 20 else 1 if seconds >= 2 else 2 if seconds >= 0.2 else 3}f} s"
