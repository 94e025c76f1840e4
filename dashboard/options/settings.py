"""The options that decide the model: its sources, and one for each field of `core.Settings`."""

from collections.abc import Mapping
from typing import Any

from core import InputError, Settings, samples
from core.settings import BOUNDS, CHOICES, PRESETS, USUAL_DIMENSIONS, check_setting

from .option import Option, View, is_list, one_of, text
from .shared import is_built_in_or_own

SOURCES = Option(
    "sources",
    [name for name in ("primer", "wikipedia") if samples.is_available(name)],
    lambda value: is_list(value, lambda item: is_built_in_or_own(item, samples.TEXTS)),
)
LINES = one_of("lines", {"auto": "Work it out", "wrapped": "Only wrapping", "sentences": "End of a sentence"})

_LABELS: dict[str, list[str]] = {
    "window_weighting": ["All alike", "Falling evenly", "1 / distance"],
    "boundary": ["Sentence", "Paragraph", "Document"],
    "weighting": ["PMI", "PPMI"],
    "log_base": ["2 (bits)", "e (nats)"],
    "method": ["Least squares", "Least squares, W = C", "word2vec"],
}


def _setting(name: str, default: Any) -> Option[Any]:
    if name == "stop_words":
        return text(name)

    def accepts(value: Any) -> bool:
        try:
            check_setting(name, value)
        except (InputError, OverflowError):
            return False
        return isinstance(value, bool) == isinstance(default, bool)

    labels = dict(zip(CHOICES.get(name, ()), _LABELS.get(name, ())))
    return Option(name, default, accepts, labels, BOUNDS.get(name, (None, None)))


SETTINGS = {name: _setting(name, default) for name, default in Settings().as_dict().items()}
MODEL_OPTIONS: tuple[Option[Any], ...] = (SOURCES, LINES, *SETTINGS.values())


def model_part(view: Mapping[str, Any]) -> View:
    """What of a view decides the model."""
    return {option.name: view[option.name] for option in MODEL_OPTIONS if option.name in view}


def settings_of(view: Mapping[str, Any]) -> Settings:
    return Settings(**{name: option.of(view) for name, option in SETTINGS.items()})


def to_preset(name: str) -> View:
    return {setting: PRESETS[name].get(setting, option.default) for setting, option in SETTINGS.items()}


def preset_of(view: Mapping[str, Any]) -> str | None:
    """The preset whose settings the view has, if any."""
    current = {name: option.of(view) for name, option in SETTINGS.items()} | {"solved_dimensions": None}
    return next((name for name in PRESETS if to_preset(name) == current), None)


def with_reuse(view: Mapping[str, Any], changes: View) -> View:
    """When only the dimensions fall, keep the larger factorisation; any other new setting starts afresh."""
    changed, solved = model_part(changes), SETTINGS["solved_dimensions"]
    if not changed or solved.name in changed:
        return changes
    before = settings_of(view).rank
    reuse = list(changed) == ["dimensions"] and before > max(changed["dimensions"] or 0, USUAL_DIMENSIONS)
    return changes | solved.to(before if reuse else None)
