"""How figures are written on every page and chart."""

import math


def number(value: float, decimals: int | None = None) -> str:
    """With a real minus sign. Unless told: whole numbers in full, others to about four figures."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    size = abs(value)
    if size >= 1e12 or (decimals is None and 1e-12 < size < 1e-4):
        return f"{value:.2e}".replace("-", "−")
    if decimals is None:
        whole = size >= 1_000 or abs(value - round(value)) < 1e-9
        decimals = 0 if whole else 1 if size >= 100 else 2 if size >= 10 else 3 if size >= 0.01 else 5
    written = f"{size:,.{decimals}f}"
    return f"−{written}" if value < 0 and written.strip("0.,") else written


def interval(bounds: tuple[float, float], decimals: int = 2) -> str:
    low, high = bounds
    return "undefined" if math.isnan(low) else f"{number(low, decimals)} to {number(high, decimals)}"
