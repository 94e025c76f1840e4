"""gensim has no build for Python 3.14 or later; everything else works without it."""

from importlib.util import find_spec
from pathlib import Path

from .errors import InputError


def has_gensim() -> bool:
    return find_spec("gensim") is not None


def require_gensim(needed_for: str) -> Path:
    """gensim's folder, found without importing it, which takes a second."""
    spec = find_spec("gensim")
    if spec is None or spec.origin is None:
        raise InputError(
            f"{needed_for} needs gensim, which is not installed. It runs on Python 3.11 to 3.13."
        )
    return Path(spec.origin).parent
