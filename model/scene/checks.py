"""A scene's matrix is checked and factorised once, however many frames and widgets ask about it."""

from functools import lru_cache

from ..arrays import MAX_DIMENSION
from ..covariance import Covariance
from ..definiteness import Diagnosis, diagnose
from ..matrix import Matrix

INSTANT_SIZE = 64  # up to here, factorising takes no time that a user could notice

_small = lru_cache(32)(diagnose)
_large = lru_cache(2)(diagnose)  # each may hold hundreds of megabytes


def diagnosis_of(matrix: Matrix) -> Diagnosis:
    return (_small if matrix.shape[0] <= MAX_DIMENSION else _large)(matrix)


@lru_cache(32)
def covariance_of(matrix: Matrix, name: str) -> Covariance:
    """Raises InputError, which calls the matrix `name`, if it is no covariance."""
    return Covariance(diagnosis_of(matrix), name)
