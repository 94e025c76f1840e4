"""A named text, before it is cut into words."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    name: str
    text: str = field(repr=False)
    """Plain text. A blank line ends a paragraph."""
    notes: tuple[str, ...] = ()
    """How the file was read: its encoding, what was cut."""
