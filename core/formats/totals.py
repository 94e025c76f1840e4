"""The sums and means that spreadsheets have below their data."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Array

_SUM = re.compile(r"((row|column|grand) )?(totals?|sum)|summe|gesamt(ergebnis)?|all|σ|∑|合計", re.IGNORECASE)
_MEAN = re.compile(r"mean|average|avg|mittelwert|durchschnitt|ø|平均", re.IGNORECASE)


def count_totals(labels: Sequence[str], values: Array) -> int:
    """How many of the last rows are both called a sum or a mean and are one."""
    for count in (2, 1):
        above = values[:-count]
        if len(above) > 1 and all(_is_total(labels[n], values[n], above) for n in range(-count, 0)):
            return count
    return 0


def _is_total(label: str, row: Array, above: Array) -> bool:
    label, filled = label.rstrip(":. "), np.ma.masked_invalid(row)
    if _SUM.fullmatch(label):
        return bool(np.ma.allclose(filled, np.nansum(above, axis=0)))
    if _MEAN.fullmatch(label):  # It is shown rounded.
        return bool(np.ma.allclose(filled, np.ma.masked_invalid(above).mean(axis=0), rtol=0.01, atol=0.05))
    return False
