import numpy as np
import pytest

from gausslab.model.kronecker import MatrixNormal


@pytest.fixture(params=["real", "complex"])
def field(request):
    return request.param


@pytest.fixture
def draw(field):
    rng = np.random.default_rng(7)
    return lambda *shape: rng.normal(size=shape) + (1j * rng.normal(size=shape) if field == "complex" else 0)


@pytest.fixture
def factor(draw):
    def make(size, rank=None):
        root = draw(size, rank or size + 2)
        return root @ root.conj().T

    return make


@pytest.fixture
def d(draw, factor):
    return MatrixNormal(draw(3, 4), factor(3), factor(4))
