"""Sheaf's answers beside NumPy's and SciPy's."""

import numpy as np
import scipy.linalg
import scipy.stats
from pyspark.sql import functions as F

import sheaf

COUNT = 11


def assert_close(actual, expected, condition=1.0):
    """LAPACK's test: the error, over the size, the norm and eps, is below 30."""
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    bound = 30 * max(expected.shape[1:], default=1) * np.finfo(expected.dtype).eps * np.abs(expected).max()
    assert np.abs(actual - expected).max() < bound * np.max(condition)


def each(function, *stacks):
    """The function's outputs for each matrix, stacked."""
    return [np.stack(output) for output in zip(*map(function, *stacks), strict=True)]


def adjoint(stack):
    return stack.conj().swapaxes(-1, -2)


def test_the_four_main_operations(spark, normal, dtype):
    a, b = normal(COUNT, 7, 4, dtype=dtype), normal(COUNT, 7, 2, dtype=dtype)
    calls = F.struct(sheaf.la_lu("a"), sheaf.la_qr("a"), sheaf.la_svd("a"), sheaf.la_lstsq("a", "b"))
    lu, qr, svd, fit = results = sheaf.to_numpy(sheaf.from_numpy(spark, a=a, b=b), calls)
    condition = np.linalg.cond(a)
    assert all((result.status == "ok").all() for result in results)

    packed, pivots = each(scipy.linalg.lu_factor, a)
    assert_close(lu.lu, packed, condition)
    np.testing.assert_array_equal(lu.pivots, pivots + 1)

    q, r = np.linalg.qr(a)
    assert_close(qr.q, q, condition)
    assert_close(qr.r, r, condition)

    assert_close(svd.s, np.linalg.svd(a, compute_uv=False))
    assert_close(svd.u * svd.s[:, np.newaxis] @ svd.vh, a)

    solution, residuals, rank, singular_values = each(lambda a, b: np.linalg.lstsq(a, b, rcond=None), a, b)
    assert_close(fit.solution, solution, condition)
    assert_close(fit.residuals, residuals)
    assert_close(fit.singular_values, singular_values)
    np.testing.assert_array_equal(fit.rank, rank)


def test_solvers_and_products(spark, normal, dtype):
    a, b = normal(COUNT, 5, 5, dtype=dtype), normal(COUNT, 5, 2, dtype=dtype)
    h = a @ adjoint(a) + np.eye(5, dtype=dtype)
    calls = {
        "solve": sheaf.la_solve("a", "b").x,
        "inv": sheaf.la_inv("a").inverse,
        "pinv": sheaf.la_pinv("b").inverse,
        "det": sheaf.la_det("a").det,
        "cholesky": sheaf.la_cholesky("h", lower=False).factor,
        "triangular": sheaf.la_triangular_solve("h", "b", lower=True, transpose="h").x,
        "eigh": sheaf.la_eigh("h", vectors=False).w,
        "gemm": sheaf.la_gemm("a", "b", "b", alpha=2, beta=-0.5, transpose_a="h"),
    }
    df = sheaf.from_numpy(spark, a=a, b=b, h=h)
    got = sheaf.to_numpy(df, F.struct(*(call.alias(name) for name, call in calls.items())))

    assert_close(got.solve, np.linalg.solve(a, b), np.linalg.cond(a))
    assert_close(got.inv, np.linalg.inv(a), np.linalg.cond(a))
    assert_close(got.pinv, np.linalg.pinv(b), np.linalg.cond(b))
    assert_close(got.det, np.linalg.det(a), np.linalg.cond(a))
    assert_close(got.cholesky, adjoint(np.linalg.cholesky(h)), np.linalg.cond(h))
    assert_close(got.triangular, np.linalg.solve(adjoint(np.tril(h)), b), np.linalg.cond(np.tril(h)))
    assert_close(got.eigh, np.linalg.eigvalsh(h))
    assert_close(got.gemm, 2 * adjoint(a) @ b - 0.5 * b)


def test_eigenvalues_and_hessenberg_form(spark, normal):
    a = normal(COUNT, 5, 5)
    eig, hessenberg = sheaf.to_numpy(
        sheaf.from_numpy(spark, a=a), F.struct(sheaf.la_eig("a"), sheaf.la_hessenberg("a"))
    )
    w, vectors = np.linalg.eig(a)
    assert_close(np.sort(eig.w[..., 0]), np.sort(w), np.linalg.cond(vectors))
    assert_close(hessenberg.h, np.stack([scipy.linalg.hessenberg(matrix) for matrix in a]))


def test_aggregates_with_and_without_weights(either, normal):
    x, y, w = normal(40), normal(40), normal(40) ** 2
    df = either.createDataFrame(np.column_stack([x, y, w]).tolist(), "x double, y double, w double").agg(
        sheaf.la_ols_agg("y", ["x"]).alias("fit"),
        sheaf.la_cov_agg(["x", "y"], weight="w").covariance.alias("weighted"),
        sheaf.la_cov_agg(["x", "y"], weight=None).covariance.alias("plain"),
    )
    fit, weighted, plain = sheaf.to_numpy(df.first())

    line = scipy.stats.linregress(x, y)
    assert_close(fit.coefficients, np.array([line.intercept, line.slope]), 1 / abs(line.rvalue))
    assert_close(fit.std_errors, np.array([line.intercept_stderr, line.stderr]))
    assert_close(weighted, np.cov(x, y, aweights=w))
    assert_close(plain, np.cov(x, y))


def test_the_manuals_port_of_svd(either, normal):
    a = normal(2, 3, 5, 4)
    df = sheaf.from_numpy(either, a=a)
    u, s, vh, status = sheaf.to_numpy(df, sheaf.la_svd("a", full_matrices=True))

    assert [u.shape, s.shape, vh.shape] == [output.shape for output in np.linalg.svd(a)]
    assert_close(u[..., :4] * s[..., np.newaxis, :] @ vh, a)
    assert status.tolist() == [["ok"] * 3] * 2


def test_the_manuals_port_of_lstsq(either):
    x = np.array([[[1, 0], [0, 1], [1, 1]], np.ones((3, 2)), np.full((3, 2), np.nan)])
    df = sheaf.from_numpy(either, x=x, y=[1, 2, 6])
    solution, residuals, rank, _, status = sheaf.to_numpy(df, sheaf.la_lstsq("x", "y", residuals="always"))

    assert_close(solution[:2, :, 0], np.array([[2, 3], [1.5, 1.5]]))
    assert_close(residuals[:2, 0], np.array([3.0, 14.0]))
    assert rank.tolist() == [2, 1, -1]
    assert status.tolist() == ["ok", "ok", "non_finite"]


def test_absent_outputs_are_empty_or_none(spark, normal):
    df = sheaf.from_numpy(spark, a=normal(3, 4, 2), b=normal(3, 4, 1))
    fit = sheaf.to_numpy(df, sheaf.la_lstsq("a", "b", driver="gels"))
    assert fit.rank is None
    assert fit.singular_values.shape == (3, 0)
