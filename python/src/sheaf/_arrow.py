"""Reads Arrow arrays of Sheaf's types into NumPy."""

import math
from collections import namedtuple
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

_Shape = tuple[int, ...]


def decode(values: pa.Array, leading: _Shape, name: str) -> Any:
    """An array whose leading dimensions run over the values, or a named tuple of such arrays."""
    if values.null_count:
        raise ValueError(f"{name} has NULL in {values.null_count} of {len(values)} places; filter or fill those first")
    if pa.types.is_struct(values.type):
        return _struct(values, leading, name)
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        length = _common(values.value_lengths().to_numpy(), f"the length of {name}")
        return decode(values.flatten(), (*leading, *length), name)
    if pa.types.is_decimal(values.type) or pa.types.is_null(values.type):
        values = values.cast(pa.float64())
    array = values.to_numpy(zero_copy_only=False, writable=True).reshape(leading)
    return array.astype(str) if values.type in (pa.string(), pa.large_string()) else array


def _struct(values: pa.StructArray, leading: _Shape, name: str) -> Any:
    names = [field.name for field in values.type]
    fields = list(zip(names, values.flatten(), strict=True))
    folded = {field.lower(): array for field, array in fields}
    if folded.keys() - {"batch", "imag"} == {"rows", "cols", "values"}:
        return _matrices(folded, leading, name)
    if folded.keys() == {"real", "imag"}:
        return _complex(decode(folded["real"], leading, name), decode(folded["imag"], leading, name))
    result = namedtuple("Result", names, rename=True)  # type: ignore[misc]
    return result._make(
        None if 0 < array.null_count == len(array) else decode(array, leading, f"field {field} of {name}")
        for field, array in fields
    )


def _matrices(fields: dict[str, pa.Array], leading: _Shape, name: str) -> NDArray[Any]:
    def per_row(field: str) -> Any:
        return decode(fields[field], (math.prod(leading),), f"field {field} of {name}")

    sizes = [per_row(field) for field in ("batch", "rows", "cols") if field in fields]
    shape = _common(np.column_stack(sizes), f"the shape of {name}")

    def part(field: str) -> NDArray[Any]:
        entries: NDArray[Any] = per_row(field)
        if entries.shape[1:] != (math.prod(shape),):
            raise ValueError(f"{name} has the shape {shape}, but {entries[0].size} entries in {field}")
        return entries.reshape(leading + shape)

    return _complex(part("values"), part("imag")) if "imag" in fields else part("values")


def _complex(real: NDArray[Any], imag: NDArray[Any]) -> NDArray[Any]:
    # Not real + 1j * imag, which turns the real part beside an infinite one into NaN.
    numbers = real.astype(np.result_type(real, imag, np.complex64))
    numbers.imag = imag
    return numbers


def _common(sizes: NDArray[Any], what: str) -> _Shape:
    """The sizes that all rows share, or zeros if there are no rows."""
    sizes = np.column_stack([sizes]).astype(np.int64)
    if len(sizes) == 0:
        return tuple(0 for _ in sizes.T)
    others = sizes[(sizes != sizes[0]).any(axis=1)]
    if len(others):
        raise ValueError(f"{what} differs between rows: {sizes[0].tolist()} and {others[0].tolist()}")
    return tuple(map(int, sizes[0]))
