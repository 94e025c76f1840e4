"""A view as the query of an address, and back."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from .options import all_options, checked
from .options.option import View

LONGEST_LINK = 30_000
"""The server refuses longer addresses."""


def to_query(view: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: value
        if isinstance(value, str)
        else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        for name, value in sorted(view.items())
    }


def encoded(view: Mapping[str, Any]) -> str:
    return urlencode(to_query(view))


def fits_in_link(view: Mapping[str, Any]) -> bool:
    return len(encoded(view)) <= LONGEST_LINK


def from_query(query: Mapping[str, str]) -> tuple[View, list[str]]:
    """The view, and a notice for each value that is not understood."""
    options, values = all_options(), dict[str, Any](query)
    for name, typed in query.items():
        if name in options and not isinstance(options[name].default, str):
            with suppress(ValueError, RecursionError):  # Left as text, it fails the check.
                values[name] = json.loads(typed)
    view, bad = checked(values)
    return view, [
        f"The link's {name[:40]} = {query[name][:40]} is "
        + ("not a possible value, so the default is used." if name in options else "unknown and was ignored.")
        for name in bad
    ]
