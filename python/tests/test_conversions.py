"""from_numpy, to_numpy and lit."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from pyspark.sql import Row
from pyspark.sql import functions as F

import sheaf
from sheaf import _from_numpy


def assert_same_bits(actual, expected):
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    assert actual.tobytes() == expected.tobytes()


def with_extremes(array):
    limits = np.finfo(array.dtype)
    extremes = [np.nan, np.inf, -np.inf, -0.0, limits.max, limits.smallest_subnormal]
    array.view(limits.dtype).flat[1 : 1 + len(extremes)] = extremes
    return array


def test_arrays_come_back_to_the_bit(either, normal, dtype):
    a = with_extremes(normal(2, 3, 4, 5, dtype=dtype))
    sent, constant = sheaf.to_numpy(sheaf.from_numpy(either, a=a), F.struct("a", sheaf.la_matrix(sheaf.lit(a))))
    assert_same_bits(sent, a)
    assert_same_bits(constant[0, 0], a)
    assert sent.flags.writeable


def test_rows_come_back_in_order(either, normal, monkeypatch):
    monkeypatch.setattr(_from_numpy, "_RECORD_BATCH_BYTES", 100)
    a = normal(50, 2, 2)
    df = sheaf.from_numpy(either, a=a)
    assert df.dtypes == [("position", "bigint"), ("a", "struct<rows:int,cols:int,values:array<double>>")]
    assert_same_bits(sheaf.to_numpy(df.repartition(3), "a"), a)


def test_some_of_the_rows_have_one_leading_dimension(spark, normal):
    a = normal(2, 3, 2, 2)
    df = sheaf.from_numpy(spark, a=a).where("position % 2 = 1")
    assert_same_bits(sheaf.to_numpy(df, "a"), a.reshape(6, 2, 2)[1::2])


def test_without_a_position_rows_keep_the_dataframes_order(spark):
    df = spark.range(3).orderBy(F.desc("id")).select(F.struct(F.array("id").alias("s")).alias("svd"))
    assert sheaf.to_numpy(df, "svd.s").tolist() == [[2], [1], [0]]


def test_leading_dimensions_broadcast(spark, normal):
    a, b, c = normal(2, 1, 2, 2), normal(3, 2, 1), normal(2, 2)
    got = sheaf.to_numpy(sheaf.from_numpy(spark, a=a, b=b, c=c), F.struct("a", "b", "c"))
    for actual, array in zip(got, (a, b, c), strict=True):
        assert_same_bits(actual, np.broadcast_to(array, (2, 3, *array.shape[-2:])))


def test_other_layouts_and_types(spark):
    a = np.arange(12.0).reshape(2, 3, 2)
    arrays = {
        "fortran": np.asfortranarray(a),
        "strided": np.repeat(a, 2, axis=2)[..., ::2],
        "big_endian": a.astype(">f8"),
        "integer": a.astype(np.uint8),
        "nested": a.tolist(),
        "half": a.astype(np.float16),
    }
    *doubles, half = sheaf.to_numpy(sheaf.from_numpy(spark, **arrays), F.struct(*arrays))
    for actual in doubles:
        assert_same_bits(actual, a)
    assert_same_bits(half, a.astype(np.float32))


@pytest.mark.parametrize(
    ("shape", "expected"), [((3, 2), (3, 2)), ((3,), (3, 1)), ((2, 0, 3), (2, 0, 3)), ((0, 2, 2), (0, 0, 0))]
)
def test_edge_shapes(either, shape, expected):
    ones = np.ones(shape, np.float32)
    assert_same_bits(sheaf.to_numpy(sheaf.from_numpy(either, a=ones), "a"), np.ones(expected, np.float32))


def test_an_empty_constant(spark):
    empty = np.ones((2, 0, 3), np.float32)
    assert_same_bits(sheaf.to_numpy(spark.range(1), sheaf.la_matrix(sheaf.lit(empty)))[0], empty)


def test_names_stay_text(either, normal):
    arrays = {"a.b`; --": normal(2, 2, 2), "spark": normal(2, 2, 2)}
    df = sheaf.from_numpy(either, **arrays)
    assert df.columns == ["position", *arrays]
    assert_same_bits(sheaf.to_numpy(df, "a.b`; --"), arrays["a.b`; --"])


def test_collected_values_and_pandas_columns(either, normal):
    a = with_extremes(normal(3, 4, 2, dtype=np.complex128))
    df = sheaf.from_numpy(either, a=a, single=a.real.clip(-9, 9).astype(np.float32))
    df = df.withColumn("svd", sheaf.la_svd("a"))
    rows, frame = df.collect(), df.toPandas()

    assert_same_bits(sheaf.to_numpy(rows[0].a), a[0])
    assert_same_bits(sheaf.to_numpy([row.a for row in rows]), a)
    assert_same_bits(sheaf.to_numpy(frame["a"]), a)
    assert_same_bits(sheaf.to_numpy(frame["a"][1]), a[1])
    assert sheaf.to_numpy(frame["single"]).dtype == np.float32
    assert_same_bits(sheaf.to_numpy(frame["svd"]).u[1], sheaf.to_numpy(rows[1].svd).u)
    assert sheaf.to_numpy(frame["svd"]).status.tolist() == ["non_finite", "ok", "ok"]


def test_a_struct_as_a_pandas_udf_receives_it():
    frame = pd.DataFrame({"rows": [1, 1], "cols": [2, 2], "values": list(np.float32([[1, 2], [3, np.nan]]))})
    assert_same_bits(sheaf.to_numpy(frame), np.float32([[[1, 2]], [[3, np.nan]]]))


def test_fields_are_read_by_name():
    assert sheaf.to_numpy(Row(Values=[1.0, 2.0], COLS=1, rows=2)).tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("arrays", "error", "message"),
    [
        ({}, ValueError, "at least one array"),
        ({"Position": np.eye(2)}, ValueError, "name none 'position'"),
        ({"a": np.ones((2, 1, 1)), "b": np.ones((3, 1, 1))}, ValueError, r"b has shape \(3, 1, 1\)"),
        ({"a": 2.0}, ValueError, "a must have at least one dimension"),
        ({"a": [["1"]]}, TypeError, "a must be a dense array of numbers"),
        ({"a": scipy.sparse.eye(2)}, TypeError, "a must be a dense array of numbers"),
        ({"a": np.ma.masked_equal(np.eye(2), 0)}, ValueError, "a has masked entries"),
    ],
)
def test_from_numpy_names_the_fault(spark, arrays, error, message):
    with pytest.raises(error, match=message):
        sheaf.from_numpy(spark, **arrays)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "NULL in 1 of 1"),
        (pd.Series([Row(rows=1, cols=1, values=[1.0]), None]), "NULL in 1 of 2"),
        (Row(rows=1, cols=2, values=[1.0, None]), "field values of the value has NULL"),
        (Row(rows=2, cols=2, values=[1.0]), r"shape \(2, 2\), but 1 entries"),
        ([Row(rows=1, cols=2, values=[1, 2]), Row(rows=2, cols=1, values=[1, 2])], r"differs.*\[1, 2\] and \[2, 1\]"),
        ([Row(residuals=[1.0]), Row(residuals=[])], "length of field residuals .* differs"),
    ],
)
def test_to_numpy_refuses_what_no_array_can_hold(value, message):
    with pytest.raises(ValueError, match=message):
        sheaf.to_numpy(value)
