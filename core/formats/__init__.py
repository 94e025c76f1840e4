"""Files in and out."""

from .analogies import read_analogies
from .cells import Layout, sheet_names
from .columns import read_columns
from .counts import counts_from_cells, read_counts
from .documents import read_corpus, read_documents
from .ratings import read_ratings
from .sources import File
from .table import column_names
from .tables_out import write_csv, write_excel, write_latex
from .vectors_in import read_vectors
from .vectors_out import write_projector, write_word2vec

__all__ = [
    "File",
    "Layout",
    "column_names",
    "counts_from_cells",
    "read_analogies",
    "read_columns",
    "read_corpus",
    "read_counts",
    "read_documents",
    "read_ratings",
    "read_vectors",
    "sheet_names",
    "write_csv",
    "write_excel",
    "write_latex",
    "write_projector",
    "write_word2vec",
]
