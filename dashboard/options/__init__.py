"""Everything that a user can choose, by name. A view is the options that are not at their default.

Controls, clicks, links, lesson steps and project files all change the view through `checked`.
"""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from .option import Option, View


@cache
def all_options() -> dict[str, Option[Any]]:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return Option.declared


def checked(values: Mapping[str, Any]) -> tuple[View, list[str]]:
    """The values that their options accept, and the names of the others."""
    options = all_options()
    good = {name: value for name, value in values.items() if name in options and options[name].accepts(value)}
    return good, [name for name in values if name not in good]


def without_defaults(view: Mapping[str, Any]) -> View:
    options = all_options()
    return {name: value for name, value in view.items() if value != options[name].default}
