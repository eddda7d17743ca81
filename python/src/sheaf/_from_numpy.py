"""DataFrames from NumPy arrays."""

import math
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from sheaf._literals import lit
from sheaf._matrices import as_matrices, parts

POSITION = "position"

BATCH_KEY = "sheaf.batch"
"""The key of the leading dimensions in the metadata of the position column."""

# Spark sends each record batch of a large table inside one task, and refuses tasks over 128 MiB.
_RECORD_BATCH_BYTES = 16 << 20


def from_numpy(spark: SparkSession, /, **arrays: ArrayLike) -> DataFrame:
    """A DataFrame with a row for each matrix: a bigint `position`, and a matrix column for each keyword.

    Each array has the shape [..., m, n], or is a vector, which is one column. The leading dimensions broadcast as in
    NumPy, and `position` counts through them in C order. Single precision and complex values are kept; integers and
    booleans become double.
    """
    if not arrays or POSITION in map(str.lower, arrays):
        raise ValueError(f"give at least one array by keyword, and name none '{POSITION}'; got {list(arrays)}")
    stacks = {name: as_matrices(array, name) for name, array in arrays.items()}
    batch = _broadcast_batch(stacks)
    count = math.prod(batch)

    columns = [F.col(POSITION).alias(POSITION, metadata={BATCH_KEY: list(batch)})]
    sent: dict[str, NDArray[Any]] = {}
    for name, stack in stacks.items():
        shape = stack.shape[-2:]
        if count > 1 and math.prod(stack.shape[:-2]) == 1:
            columns.append(lit(stack.reshape(shape)).alias(name))
        else:
            # A user's name may hold dots or backticks, which F.col would read as syntax.
            plain_name = f"column{len(sent)}"
            sent[plain_name] = np.broadcast_to(stack, batch + shape).reshape(count, *shape)
            columns.append(F.col(plain_name).alias(name))
    table = _table(sent, count)
    # Spark Connect infers no schema from a table without rows.
    return spark.createDataFrame(table, from_arrow_schema(table.schema)).select(*columns)


def _broadcast_batch(stacks: dict[str, NDArray[Any]]) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*(stack.shape[:-2] for stack in stacks.values()))
    except ValueError:
        shapes = ", ".join(f"{name} has shape {stack.shape}" for name, stack in stacks.items())
        raise ValueError(f"the leading dimensions do not broadcast: {shapes}") from None


def _table(stacks: dict[str, NDArray[Any]], count: int) -> pa.Table:
    row_bytes = sum(stack[:1].nbytes for stack in stacks.values())
    step = max(1, _RECORD_BATCH_BYTES // max(1, row_bytes))
    positions = np.arange(count, dtype=np.int64)
    return pa.Table.from_batches(
        pa.record_batch(
            {POSITION: positions[start : start + step]}
            | {name: _structs(stack[start : start + step]) for name, stack in stacks.items()}
        )
        for start in range(0, max(1, count), step)
    )


def _structs(stack: NDArray[Any]) -> pa.StructArray:
    count, rows, cols = stack.shape
    offsets = pa.array(np.arange(count + 1) * (rows * cols), pa.int32())
    fields = {"rows": pa.array(np.full(count, rows), pa.int32()), "cols": pa.array(np.full(count, cols), pa.int32())}
    fields |= {name: pa.ListArray.from_arrays(offsets, part.ravel()) for name, part in parts(stack).items()}
    return pa.StructArray.from_arrays(list(fields.values()), list(fields))
