"""NumPy arrays from a DataFrame's column, or from values that have been collected."""

import math
from typing import Any, overload

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql import Column, DataFrame, Row
from pyspark.sql import functions as F

from sheaf._arrow import decode
from sheaf._from_numpy import BATCH_KEY, POSITION


@overload
def to_numpy(data: DataFrame, column: Column | str) -> Any: ...
@overload
def to_numpy(data: object) -> Any: ...
def to_numpy(data: object, column: Column | str | None = None) -> Any:
    """A DataFrame's column, a collected value or a pandas column, as a NumPy array.

    `to_numpy(df, column)` collects through Arrow, and keeps the element type. The first dimension runs over the rows,
    in the order of `position` if there is such a column. If the rows are all those of `from_numpy`, they get back the
    leading dimensions of its arrays instead.

    A result such as `la_svd`'s becomes a named tuple of arrays, with None for a field that is NULL in every row. Any
    other NULL, and shapes that differ between rows, raise a ValueError.
    """
    if isinstance(data, DataFrame):
        if column is None:
            raise TypeError(f"to_numpy needs a column of the DataFrame, which has {data.columns}")
        return _collect(data, column)
    if column is not None:
        raise TypeError(f"to_numpy takes a column only with a Spark DataFrame, not with a {type(data).__name__}")
    if isinstance(data, pd.Series | pd.DataFrame):
        return decode(pa.array(_plain(data)), (len(data),), "the column")
    return decode(pa.array([_plain(data)]), (), "the value")


def _collect(df: DataFrame, column: Column | str) -> Any:
    name = column if isinstance(column, str) else "the column"
    if isinstance(column, str):
        column = F.col("`" + column.replace("`", "``") + "`" if column in df.columns else column)
    if POSITION not in df.columns:
        values = df.select(column.alias("value")).toArrow()["value"]
        return decode(values.combine_chunks(), (len(values),), name)

    table = df.select(POSITION, column.alias("value")).toArrow().sort_by(POSITION)
    flat = (len(table),)
    batch = tuple(df.schema[POSITION].metadata.get(BATCH_KEY, flat))
    whole = np.array_equal(table[POSITION], np.arange(math.prod(batch)))
    return decode(table["value"].combine_chunks(), batch if whole else flat, name)


def _plain(value: Any) -> Any:
    """The value in dicts, lists and numeric arrays, from which Arrow infers its type."""
    match value:
        case Row():
            return _plain(value.asDict())
        case dict():
            return {name: _plain(field) for name, field in value.items()}
        case pd.DataFrame():
            return _plain(value.to_dict("records"))
        case pd.Series():
            return _plain(list(value.to_numpy()))
        case np.ndarray() if value.dtype == object:
            return _plain(list(value))
        case list() if not all(isinstance(element, float) for element in value):
            return [_plain(element) for element in value]
    return value
