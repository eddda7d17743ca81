"""NumPy arrays in the types and layout of Sheaf's matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_matrices(array: ArrayLike, name: str) -> NDArray[Any]:
    """The array with shape [..., m, n], in one of Sheaf's four element types. A vector becomes a column."""
    if np.ma.is_masked(array):
        raise ValueError(f"{name} has masked entries; fill them first")
    matrices = np.asarray(array)
    matrices = matrices.astype(_element_type(matrices, name), copy=False)
    if matrices.ndim == 0:
        raise ValueError(f"{name} must have at least one dimension, but is the number {matrices}")
    return matrices[:, np.newaxis] if matrices.ndim == 1 else matrices


def parts(matrices: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The real arrays that hold the entries, by the name of their field."""
    return {"values": matrices.real, "imag": matrices.imag} if np.iscomplexobj(matrices) else {"values": matrices}


def _element_type(array: NDArray[Any], name: str) -> np.dtype[Any]:
    if array.dtype.kind in "biu":
        return np.dtype(np.float64)
    if array.dtype.kind in "fc" and np.can_cast(array.dtype, np.complex128):
        return np.promote_types(array.dtype, np.float32)
    raise TypeError(f"{name} must be a dense array of numbers of at most double precision, not of {array.dtype}")
