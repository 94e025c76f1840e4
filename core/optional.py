"""gensim has no build for Python 3.14 or later; everything else works without it."""

from importlib.util import find_spec
from pathlib import Path

from .errors import InputError

HOW_TO_GET_GENSIM = "It comes with PMI Lab on Python 3.13, and has no build for later versions."


def has_gensim() -> bool:
    return find_spec("gensim") is not None


def require_gensim(needed_for: str) -> Path:
    """gensim's folder, found without importing it, which takes a second."""
    spec = find_spec("gensim")
    if spec is None or spec.origin is None:
        raise InputError(f"{needed_for} needs gensim. {HOW_TO_GET_GENSIM}")
    return Path(spec.origin).parent
