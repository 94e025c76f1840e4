"""An option: a name, a default, and which values it takes. Values are what JSON can hold."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

View = dict[str, Any]

LONGEST_TEXT = 20_000


@dataclass(frozen=True, eq=False)
class Option[Value]:
    name: str
    """As it stands in links and project files, so it must not change."""
    default: Value
    accepts: Callable[[Any], bool]
    labels: Mapping[Any, str] = field(default_factory=dict)
    bounds: tuple[Any, Any] = (None, None)

    declared: ClassVar[dict[str, "Option[Any]"]] = {}

    def __post_init__(self) -> None:
        Option.declared[self.name] = self

    def of(self, view: Mapping[str, Any]) -> Value:
        return view.get(self.name, self.default)

    def to(self, value: Value) -> View:
        """A change of the view. Join several with `|`."""
        return {self.name: value}

    def reset(self) -> View:
        return self.to(self.default)


def is_text(value: Any) -> bool:
    """JSON can spell half a surrogate pair, which no page could be sent with."""
    return isinstance(value, str) and len(value) <= LONGEST_TEXT and not re.search("[\ud800-\udfff]", value)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e100


def is_list(value: Any, accepts_item: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(accepts_item, value))


def is_among(value: Any, choices: Sequence[Any] | Mapping[Any, str]) -> bool:
    return any(value == choice and type(value) is type(choice) for choice in choices)


def flag(name: str, default: bool = False) -> Option[bool]:
    return Option(name, default, lambda value: isinstance(value, bool))


def text(name: str, default: str = "") -> Option[str]:
    return Option(name, default, is_text)


def number[Number: (int, float)](name: str, default: Number, low: Number, high: Number) -> Option[Number]:
    """A whole number if the default is one."""

    def accepts(value: Any) -> bool:
        return is_number(value) and isinstance(value, int | type(default)) and low <= value <= high

    return Option(name, default, accepts, bounds=(low, high))


def one_of[Value](name: str, labels: Mapping[Value, str], default: Value | None = None) -> Option[Value]:
    """Without a default, the first."""
    first = next(iter(labels)) if default is None else default
    return Option(name, first, lambda value: is_among(value, labels), labels)


def some_of(name: str, labels: Mapping[str, str], default: Sequence[str] = ()) -> Option[list[str]]:
    def accepts(value: Any) -> bool:
        return is_list(value, lambda item: is_among(item, labels)) and len(set(value)) == len(value)

    return Option(name, list(default), accepts, labels)
