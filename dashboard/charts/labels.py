"""Place labels so that none overlaps another or leaves the plot. Everything is in pixels."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from core.arrays import Array

ALWAYS_PLACED = 40
"""So many labels go as far as they must. Later ones appear only where there is room beside their point."""

_ANGLES = np.radians([0, 180, 90, 270, 35, 145, 325, 215, 65, 115, 295, 245, 18, 162, 342, 198])
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_RINGS = np.array([0, 0.8, 1.6, 2.6, 4])
_MOST_OBSTACLES = 400


def text_width(text: str, font: float) -> float:
    """An estimate that errs on the wide side."""
    return font * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "…—%@":
        return 1.05
    if character in "mwMW":
        return 0.87
    if character in "iljtfr.,:;'!| ()":
        return 0.34
    return 0.68 if character.isupper() or not character.isascii() else 0.56


def place(
    anchors: Array, texts: Sequence[str], obstacles: Array, area: tuple[float, float], font: float, gap: float
) -> tuple[Array, Array]:
    """The centre and half size of each label, in order of priority. A label without room has centre NaN.

    `obstacles` are marks that labels cover only if they must; `gap` is the distance from a label's own point.
    """
    halves = np.array([[text_width(text, font) / 2 + 2, font * 0.66] for text in texts]).reshape(-1, 2)
    centres = np.full(halves.shape, np.nan)
    obstacles = obstacles[:: len(obstacles) // _MOST_OBSTACLES + 1]
    reach = np.repeat(gap + _RINGS * font, len(_DIRECTIONS))[:, None]
    directions = np.tile(_DIRECTIONS, (len(_RINGS), 1))
    for n, (anchor, half) in enumerate(zip(anchors, halves)):
        near = anchor + directions * reach + np.clip(directions * 1.7, -1, 1) * half
        attempts = [near, _everywhere(area, half)] if n < ALWAYS_PLACED else [near[: 2 * len(_DIRECTIONS)]]
        for spots in attempts:
            spots = spots[((spots >= half) & (spots <= np.array(area) - half)).all(axis=1)]
            spots = spots[~_overlaps(spots, centres[:n], half + halves[:n]).any(axis=1)]
            if len(spots):
                distance = np.linalg.norm(np.maximum(np.abs(spots - anchor) - half, 0), axis=1)
                covered = np.minimum(_overlaps(spots, obstacles, half + gap * 0.6).sum(axis=1), 3)
                centres[n] = spots[np.argmin(distance + 2.5 * font * covered + 0.1 * np.arange(len(spots)))]
                break
    return centres, halves


def _overlaps(spots: Array, others: Array, reach: Array) -> Array:
    across = np.abs(spots[:, :1] - others[:, 0]) < reach[..., 0]
    return across & (np.abs(spots[:, 1:] - others[:, 1]) < reach[..., 1])


def _everywhere(area: tuple[float, float], half: Array) -> Array:
    across, up = (np.linspace(half[n], area[n] - half[n], 28) for n in (0, 1))
    return np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
