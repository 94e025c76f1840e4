"""The Analogies page."""

from core.analogies import RULE_LABELS

from .option import flag, one_of, text
from .shared import MEASURE_LABELS

SECTION = one_of("analogies", {"question": "One question", "sum": "Sum of words", "set": "Test set"})
QUESTION = (text("analogy_a"), text("analogy_a_star"), text("analogy_b"))
EXPECTED = text("analogy_expected")
RULE = one_of("rule", RULE_LABELS)
COMPETE = flag("compete")
SUM = text("sum")
SUM_MEASURE = one_of("sum_measure", {name: MEASURE_LABELS[name] for name in ("cosine", "l2")})
