"""The sums and means that spreadsheets have below their data."""

import re

import numpy as np

from ..arrays import Array

_SUM = re.compile(r"((row|column|grand) )?(totals?|sum)|summe|gesamt(ergebnis)?|all|σ|∑|合計", re.IGNORECASE)
_MEAN = re.compile(r"mean|average|avg|mittelwert|durchschnitt|ø|平均", re.IGNORECASE)


def is_total(label: str, values: Array) -> bool:
    """Whether the last row is both called a sum or a mean and is one, in every column that it fills."""
    label, filled = label.rstrip(":. "), ~np.isnan(values[-1])
    if len(values) <= 2 or not (_SUM.fullmatch(label) or _MEAN.fullmatch(label)):
        return False
    above = np.ma.masked_invalid(values[:-1, filled])
    if _SUM.fullmatch(label):
        return bool(np.ma.allclose(values[-1, filled], above.sum(axis=0)))
    # A mean is shown rounded.
    return bool(np.ma.allclose(values[-1, filled], above.mean(axis=0), rtol=0.01, atol=0.05))
