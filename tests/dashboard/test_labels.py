from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.charts import labels

AREA = (800, 380)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 999), st.sampled_from([0, 5, 300]), st.integers(1, 60))
def test_labels_stay_apart_and_in_the_plot_however_the_points_crowd(seed, spread, count):
    random = np.random.default_rng(seed)
    anchors = np.clip(random.uniform(0, AREA) + random.normal(0, spread, (count, 2)), 0, AREA)
    texts = ["o" * length for length in random.integers(1, 12, count)]
    centres, halves = labels.place(anchors, texts, anchors, AREA, font=19, gap=10)
    assert np.isfinite(centres[: labels.ALWAYS_PLACED]).all()
    boxes = [
        (centre - half, centre + half) for centre, half in zip(centres, halves) if np.isfinite(centre).all()
    ]
    assert all((low > -1e-9).all() and (high < np.add(AREA, 1e-9)).all() for low, high in boxes)
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (np.minimum(high, other_high) - np.maximum(low, other_low)).min() < 1e-9
