"""Options of the pages for files."""

from .option import one_of

ROLE = one_of(
    "files.kind",
    {
        "text": "Texts",
        "counts": "Count table",
        "vectors": "Vectors",
        "ratings": "Ratings",
        "analogies": "Analogies",
        "columns": "Columns of numbers",
    },
)
