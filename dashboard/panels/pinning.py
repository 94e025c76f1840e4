"""Compare: which model is A, and how it differs from the current one, B."""

from dataclasses import dataclass, replace

import core
from core.phrases import counted, listed

from .. import pipeline, state
from ..options.compare import PINNED
from ..options.option import View
from ..options.settings import LINES, MODEL_OPTIONS, SETTINGS, model_part, preset_of
from ..recipe import Recipe
from ..widgets import controls, text, words

_WINDOWS = (2, 5, 10)
_DIFFERENCES_LISTED = 3


@dataclass(frozen=True)
class Pair:
    a: core.Model
    b: core.Model
    of_a: Recipe

    def vectors_input(self) -> tuple[core.WordVectors, core.WordVectors]:
        """The same kind from both; imported vectors are all that their side has."""
        built = [model for model in (self.b, self.a) if "imported" not in model.kinds] or [self.b]
        # If the mean does not serve one of the two, both start on W.
        leading = next((model for model in built if model.default_kind == "W"), built[0])
        kind = words.vectors_input(leading, among=list(set(built[0].kinds) & set(built[-1].kinds))).kind
        return self.a.vectors_or_default(kind), self.b.vectors_or_default(kind)


def view_of_a(current: core.Model) -> View:
    """Until something is pinned, a model that is worth comparing with the current one."""
    pinned, now = state.get(PINNED), model_part(state.visitor().view)
    if pinned is not None:
        return pinned
    if current.corpus:
        return now | SETTINGS["window"].to(10 if current.settings.window == 2 else 2)
    if "counts" in current.kinds:
        return now | SETTINGS["weighting"].to("ppmi" if current.settings.weighting == "pmi" else "pmi")
    return {}


def models() -> Pair:
    b = pipeline.model()
    try:
        of_a = pipeline.recipe(view_of_a(b))
        return Pair(pipeline.model(of_a, "model A"), b, of_a)
    except core.InputError as error:
        controls.button("Unpin A", PINNED.reset())
        raise core.InputError(f"Model A: {error}") from None


def buttons(pair: Pair) -> None:
    now, of_a = model_part(state.visitor().view), view_of_a(pair.b)
    controls.button("Pin B as A", PINNED.to(now))
    controls.button("Swap", {option.name: option.of(of_a) for option in MODEL_OPTIONS} | PINNED.to(now))


def describe(pair: Pair) -> None:
    """What differs, and a quick way to another window that also works without the sidebar."""
    differences = _differences(pair)
    named, folded = differences[:_DIFFERENCES_LISTED], differences[_DIFFERENCES_LISTED:]
    first, second = preset_of(view_of_a(pair.b)), preset_of(state.visitor().view)
    if first and second and first != second and pair.of_a.source_key == pipeline.recipe().source_key:
        named, folded = [(f"preset {first}", f"preset {second}")], differences
    sides = [", ".join(side) for side in zip(*named)]
    parts = ["A and B are the same. Change the corpus or a setting. "]
    if sides:
        pinned = "A (example)" if state.get(PINNED) is None else "A (pinned)"
        parts = [text.bold(f"{pinned}: "), f"{sides[0]}. ", text.bold("B (current): "), f"{sides[1]}. "]
    if pair.b.corpus:
        others = [window for window in _WINDOWS if window != pair.b.settings.window]
        parts += ["Give B ", text.chips((f"window {n}", SETTINGS["window"].to(n)) for n in others)]
    if state.get(PINNED) is not None:
        parts.append(text.link("Unpin A", PINNED.reset()))
    if folded:
        rest = "; ".join(f"{a} → {b}" for a, b in folded)
        parts.append(text.tag("details", text.tag("summary", counted(len(folded), "more difference")), rest))
    text.write(*parts)


def _differences(pair: Pair) -> list[tuple[str, str]]:
    of_a, of_b = pair.of_a, pipeline.recipe()
    found = []
    if replace(of_a, lines=of_b.lines).source_key != of_b.source_key:
        namesake = "another " * (of_a.names == of_b.names)
        found.append((" + ".join(of_a.names), namesake + " + ".join(of_b.names)))
    if "imported" in (*pair.a.kinds, *pair.b.kinds):
        return found
    if of_a.lines != of_b.lines:
        found.append((f"line ends: {LINES.labels[of_a.lines]}", f"line ends: {LINES.labels[of_b.lines]}"))
    a, b = pair.a.settings, pair.b.settings
    names = [name for name in a.changes_from(b) if name != "solved_dimensions"]
    return found + [(_setting(name, a), _setting(name, b)) for name in names]


def _setting(name: str, settings: core.Settings) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        value = "on" if value else "off"
    elif isinstance(value, tuple):
        value = listed(value, 3) or "none"
    label = SETTINGS[name].labels.get(value)
    shown = f"“{label}”" if label else value if isinstance(value, str) else f"{value:g}"
    return f"{name.replace('_', ' ')} {shown}"
