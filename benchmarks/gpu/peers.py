#!/usr/bin/env python3
"""Times torch, CuPy and JAX on the cases of `bin/sheaf bench kernels --device gpu`.

Double precision, standard normal entries, data on the device. Each peer runs every variant it has
that gives the same outputs, and its best accurate one counts. A variant whose residual fails
LAPACK's test is reported and left out. Times are nanoseconds per matrix.
"""

import argparse
import importlib
import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

EPS = 2.0**-52
RATIO_LIMIT = 30
BATCH_BYTES = 1 << 28  # of input: several times the L2 cache
RUN_SECONDS = 0.03  # a batch stops growing here, so that peers which loop still finish
RUNS = 5

SQUARES = [(n, n) for n in (4, 8, 16, 32, 64, 128)]
SHAPES = {
    "lu": SQUARES,
    "qr": SQUARES,
    "svd": SQUARES,
    "gels": [(16, 4), (64, 8), (256, 16)],
}

np: Any = importlib.import_module("numpy")
Variant = Callable[..., Sequence[Any]]


@dataclass(frozen=True)
class Peer:
    """A library: how to move arrays, how to wait for it, and its variants of each operation."""

    name: str
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    wait: Callable[[Any], object]
    variants: dict[str, dict[str, Variant]]


def torch_peer() -> Peer:
    torch = importlib.import_module("torch")

    def on(backend: str, function: Variant) -> Variant:
        def run(*arguments: Any) -> Sequence[Any]:
            torch.backends.cuda.preferred_linalg_library(backend)
            return function(*arguments)

        return run

    def lu(a: Any) -> Sequence[Any]:
        return tuple(torch.linalg.lu_factor_ex(a))

    def gels(a: Any, b: Any) -> Sequence[Any]:
        return tuple(torch.linalg.lstsq(a, b, driver="gels"))[:2]

    def svd(driver: str) -> Variant:
        return on("default", partial(torch.linalg.svd, full_matrices=False, driver=driver))

    backends = ["default", "cusolver"] + (["magma"] if torch.cuda.has_magma else [])
    return Peer(
        "torch",
        lambda array: torch.from_numpy(array).cuda(),
        lambda tensor: tensor.cpu().numpy(),
        lambda _: torch.cuda.synchronize(),
        {
            "lu": {backend: on(backend, lu) for backend in backends},
            "qr": {"default": on("default", torch.linalg.qr)},
            "svd": {driver: svd(driver) for driver in ("gesvdj", "gesvd", "gesvda")},
            "gels": {"default": on("default", gels)},
        },
    )


def cupy_peer() -> Peer:
    """CuPy's LU and least squares take one matrix at a time."""
    cupy = importlib.import_module("cupy")
    return Peer(
        "cupy",
        cupy.asarray,
        cupy.asnumpy,
        lambda _: cupy.cuda.Device().synchronize(),
        {
            "qr": {"default": cupy.linalg.qr},
            "svd": {"default": partial(cupy.linalg.svd, full_matrices=False)},
        },
    )


def jax_peer() -> Peer:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    linalg = jax.lax.linalg

    def lu(a: Any) -> Sequence[Any]:
        factors, pivots, _ = linalg.lu(a)
        return factors, pivots + 1

    return Peer(
        "jax",
        jax.device_put,
        np.asarray,
        jax.block_until_ready,
        {
            "lu": {"default": jax.jit(lu)},
            "qr": {"default": jax.jit(partial(linalg.qr, full_matrices=False))},
            "svd": {"default": jax.jit(partial(linalg.svd, full_matrices=False))},
        },
    )


def error_ratio(operation: str, arguments: Sequence[Any], outputs: Sequence[Any]) -> float:
    """The largest of one matrix's residuals, each over size, norm and eps."""
    a = arguments[0].copy()
    norm = partial(np.linalg.norm, ord=1)
    identity = np.eye(a.shape[1])
    if operation == "lu":
        for step, pivot in enumerate(outputs[1]):
            a[[step, pivot - 1]] = a[[pivot - 1, step]]
        errors = [norm((np.tril(outputs[0], -1) + identity) @ np.triu(outputs[0]) - a) / norm(a)]
    elif operation == "qr":
        q, r = outputs
        errors = [norm(q @ r - a) / norm(a), norm(q.T @ q - identity)]
    elif operation == "svd":
        u, s, vh = outputs
        errors = [
            norm(u * s @ vh - a) / norm(a),
            norm(u.T @ u - identity),
            norm(vh @ vh.T - identity),
        ]
    else:
        b = arguments[1]
        errors = [norm(a.T @ (a @ outputs[0] - b)) / (norm(a) * norm(b))]
    return float(np.max(errors)) / (int(max(a.shape)) * EPS)


def worst_ratio(peer: Peer, variant: Variant, operation: str, arguments: Sequence[Any]) -> float:
    """Over a few matrices, of which one is ill-conditioned unless the method needs full rank."""
    sample = [argument[:4].copy() for argument in arguments]
    if operation != "gels":
        u, _, vh = np.linalg.svd(sample[0][0])
        sample[0][0] = u * np.logspace(0, -12, len(u)) @ vh
    outputs = [peer.download(output) for output in variant(*map(peer.upload, sample))]
    ratios = [error_ratio(operation, [x[i] for x in sample], [y[i] for y in outputs]) for i in range(4)]
    return float(np.max(ratios))


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def best_time(peer: Peer, variant: Variant, arguments: Sequence[Any]) -> tuple[float, int]:
    """Nanoseconds per matrix and the batch size: the best median of ever larger batches."""
    most = len(arguments[0])
    best = (float("inf"), 0)
    for count in sorted({max(most >> shift, 4) for shift in (15, 12, 9, 6, 3, 0)}):
        batch = [peer.upload(argument[:count]) for argument in arguments]

        def run(batch: Sequence[Any] = batch) -> None:
            peer.wait(variant(*batch))

        run()
        median = statistics.median(seconds(run) for _ in range(RUNS))
        best = min(best, (1e9 * median / count, count))
        if median > RUN_SECONDS:
            break
    return best


def report(peer: Peer, operation: str, arguments: Sequence[Any]) -> None:
    _, rows, cols = arguments[0].shape
    for name, variant in peer.variants.get(operation, {}).items():
        try:
            ratio = worst_ratio(peer, variant, operation, arguments)
            nanoseconds, count = best_time(peer, variant, arguments)
            verdict = "" if ratio < RATIO_LIMIT else f", inaccurate: ratio {ratio:.2g}"
            outcome = f"{nanoseconds:14.2f}  batch of {count}{verdict}"
        except RuntimeError as error:
            outcome = f"failed: {str(error).splitlines()[0]}"
        print(
            f"{operation:5}{f'{rows}x{cols}':8}{f'{peer.name} {name}':16}{outcome}",
            flush=True,
        )


def main() -> None:
    makers = {"torch": torch_peer, "cupy": cupy_peer, "jax": jax_peer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", nargs="+", choices=list(SHAPES), default=list(SHAPES))
    parser.add_argument("--peers", nargs="+", choices=list(makers), default=list(makers))
    options = parser.parse_args()
    peers = [makers[name]() for name in options.peers]
    entries = np.random.default_rng(1).standard_normal(BATCH_BYTES // 8)
    for operation in options.ops:
        for rows, cols in SHAPES[operation]:
            arguments = [entries.reshape(-1, rows, cols)]
            if operation == "gels":
                arguments.append(entries[::-cols].reshape(-1, rows, 1).copy())
            for peer in peers:
                report(peer, operation, arguments)


if __name__ == "__main__":
    main()
