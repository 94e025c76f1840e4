"""Both routes of the sparse product against a dense one."""

import sys

import numpy as np
import pytest
from scipy import sparse

from core.sparse_products import WORTH_COMPILING, sparse_products


def assert_multiplies(matrix, products, width):
    random, whole = np.random.default_rng(width), matrix.toarray().astype(np.float64)
    for product, dense in (products.forth, whole), (products.back, whole.T):
        block = random.standard_normal((width, dense.shape[1]), np.float32).T
        np.testing.assert_allclose(product(block), dense @ block, atol=1e-4)


@pytest.mark.parametrize("columns", [1, WORTH_COMPILING])
@pytest.mark.parametrize("width", [1, 24, 32, 33, 100])
@pytest.mark.parametrize(("density", "index_type"), [(0.0005, np.int32), (0.3, np.int32), (0.01, np.int64)])
def test_products_match_dense_ones(columns, width, density, index_type):
    matrix = sparse.random_array((900, 700), density=density, format="csr", dtype=np.float32, random_state=3)
    matrix.indices, matrix.indptr = matrix.indices.astype(index_type), matrix.indptr.astype(index_type)
    assert_multiplies(matrix, sparse_products(matrix, columns, symmetric=False), width)


def test_large_products_work_without_numba(monkeypatch):
    monkeypatch.delitem(sys.modules, "core.kernel", raising=False)
    monkeypatch.setitem(sys.modules, "numba", None)
    matrix = sparse.random_array((90, 70), density=0.1, format="csr", dtype=np.float32, random_state=3)
    assert_multiplies(matrix, sparse_products(matrix, WORTH_COMPILING, symmetric=False), 32)
