#!/usr/bin/env python3
"""Times torch, CuPy and JAX on the cases of `bin/sheaf bench kernels --device gpu`.

Double precision, standard normal entries, data on the device. Each peer runs every variant it has
that gives the same outputs, and its best accurate one counts. A variant whose residual fails
LAPACK's test is reported and left out. Times are nanoseconds per matrix.

With --transfers, torch goes from host arrays to host arrays, by each way that it has to copy them.
Its fastest run then counts, as Sheaf's does.
"""

import argparse
import importlib
import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from typing import Any

EPS = 2.0**-52
RATIO_LIMIT = 30
BATCH_BYTES = 1 << 28  # of input: several times the L2 cache
RUN_SECONDS = 0.03  # a batch stops growing here, so that peers which loop still finish
EIGH_MATRICES = 1 << 15  # with many more, cuSOLVER's workspace fills the GPU
RUNS = 5
QUEUE_SECONDS = 0.002  # shorter calls queue behind each other, which hides their launches
QUEUE = 8
TRANSFER_SECONDS = 0.1  # for each batch size

SQUARES = [(n, n) for n in (4, 8, 16, 32, 64, 128)]
SHAPES = {
    "lu": SQUARES,
    "qr": SQUARES,
    "svd": SQUARES,
    "gels": [(16, 4), (64, 8), (256, 16)],
    "cholesky": SQUARES,
    "triangular_solve": SQUARES,
    "solve": SQUARES,
    "inv": SQUARES,
    "eigh": SQUARES,
    "ormqr": SQUARES,
    "matmul": SQUARES,
}

np: Any = importlib.import_module("numpy")
Variant = Callable[..., Any]  # gives an array or a tuple of them


@dataclass(frozen=True)
class Peer:
    """A library: how to move arrays, wait for it and free its pool, and its variants."""

    name: str
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    wait: Callable[[Any], object]
    release: Callable[[], object]
    variants: dict[str, dict[str, Variant]]


Timer = Callable[[Peer, Variant, Sequence[Any]], tuple[float, int]]


def as_sequence(result: Any) -> Sequence[Any]:
    return result if isinstance(result, tuple | list) else [result]


def torch_peer() -> Peer:
    torch = importlib.import_module("torch")

    def on(backend: str, function: Variant) -> Variant:
        def run(*arguments: Any) -> Any:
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

    def on_each(function: Variant) -> dict[str, Variant]:
        return {backend: on(backend, function) for backend in backends}

    return Peer(
        "torch",
        lambda array: torch.from_numpy(array).cuda(),
        lambda tensor: tensor.cpu().numpy(),
        lambda _: torch.cuda.synchronize(),
        torch.cuda.empty_cache,
        {
            "lu": on_each(lu),
            "qr": {"default": on("default", torch.linalg.qr)},
            "svd": {driver: svd(driver) for driver in ("gesvdj", "gesvd", "gesvda")},
            "gels": {"default": on("default", gels)},
            # The _ex forms do not wait for the device to look for errors.
            "cholesky": on_each(torch.linalg.cholesky_ex),
            "triangular_solve": on_each(partial(torch.linalg.solve_triangular, upper=False)),
            "solve": on_each(torch.linalg.solve_ex),
            "inv": on_each(torch.linalg.inv_ex),
            "eigh": {"default": on("default", torch.linalg.eigh)},
            "ormqr": {"default": partial(torch.ormqr, transpose=True)},
            "matmul": {"default": torch.bmm},
        },
    )


def torch_from_host(pinning: bool) -> Peer:
    """Copies directly, or on all threads through pinned memory. Outputs are allocated once."""
    torch = importlib.import_module("torch")
    buffers: dict[object, Any] = {}

    def buffer(role: str, place: int, like: Any, pinned: bool) -> Any:
        key = (role, place, like.shape, like.dtype)
        if key not in buffers:
            buffers[key] = torch.empty_like(like, device="cpu", pin_memory=pinned)
        return buffers[key]

    def up(place: int, argument: Any) -> Any:
        if pinning:
            argument = buffer("up", place, argument, pinned=True).copy_(argument)
        return argument.cuda(non_blocking=True)

    def down(place: int, output: Any) -> Any:
        if pinning:
            output = buffer("down", place, output, pinned=True).copy_(output)
        return buffer("result", place, output, pinned=False).copy_(output)

    def with_copies(variant: Variant, *arguments: Any) -> Sequence[Any]:
        outputs = as_sequence(variant(*starmap(up, enumerate(arguments))))
        return list(starmap(down, enumerate(outputs)))

    way = "pinned" if pinning else "direct"
    variants: dict[str, dict[str, Variant]] = {
        operation: {f"{name}, {way}": partial(with_copies, variant) for name, variant in each.items()}
        for operation, each in torch_peer().variants.items()
    }
    return Peer("torch", torch.from_numpy, torch.Tensor.numpy, lambda _: None, buffers.clear, variants)


def cupy_peer() -> Peer:
    """CuPy's LU and least squares take one matrix at a time, and it has no ormqr."""
    cupy = importlib.import_module("cupy")
    scipy = importlib.import_module("cupyx.scipy.linalg")
    return Peer(
        "cupy",
        cupy.asarray,
        cupy.asnumpy,
        lambda _: cupy.cuda.Device().synchronize(),
        cupy.get_default_memory_pool().free_all_blocks,
        {
            "qr": {"default": cupy.linalg.qr},
            "svd": {"default": partial(cupy.linalg.svd, full_matrices=False)},
            "cholesky": {"default": cupy.linalg.cholesky},
            "triangular_solve": {"default": partial(scipy.solve_triangular, lower=True)},
            "solve": {"default": cupy.linalg.solve},
            "inv": {"default": cupy.linalg.inv},
            "eigh": {"default": cupy.linalg.eigh},
            "matmul": {"default": cupy.matmul},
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

    def eigh(method: str, a: Any) -> Sequence[Any]:
        implementation = getattr(linalg.EighImplementation, method.upper())
        v, w = linalg.eigh(a, symmetrize_input=False, implementation=implementation)
        return w, v

    def ormqr(reflectors: Any, tau: Any, c: Any) -> Any:
        return linalg.ormqr(reflectors, tau, c, transpose=True)

    def through_q(reflectors: Any, tau: Any, c: Any) -> Any:
        return linalg.householder_product(reflectors, tau).mT @ c

    cholesky = partial(linalg.cholesky, symmetrize_input=False)
    substitute = partial(linalg.triangular_solve, left_side=True, lower=True)
    return Peer(
        "jax",
        jax.device_put,
        np.asarray,
        jax.block_until_ready,
        lambda: None,  # JAX's pool cannot shrink
        {
            "lu": {"default": jax.jit(lu)},
            "qr": {"default": jax.jit(partial(linalg.qr, full_matrices=False))},
            "svd": {"default": jax.jit(partial(linalg.svd, full_matrices=False))},
            "cholesky": {"default": jax.jit(cholesky)},
            "triangular_solve": {"default": jax.jit(substitute)},
            "solve": {"default": jax.jit(jax.numpy.linalg.solve)},
            "inv": {"default": jax.jit(jax.numpy.linalg.inv)},
            "eigh": {name: jax.jit(partial(eigh, name)) for name in ("jacobi", "qr")},
            "ormqr": {"default": jax.jit(ormqr), "orgqr": jax.jit(through_q)},
            "matmul": {"default": jax.jit(jax.numpy.matmul)},
        },
    )


def make_arguments(operation: str, entries: Any, rows: int, cols: int) -> list[Any]:
    """As `Inputs` of the Java benchmark: a solver gets one right-hand side."""
    a = entries.reshape(-1, rows, cols)
    if operation == "eigh":
        a = a[:EIGH_MATRICES]
    if operation in ("cholesky", "triangular_solve", "eigh"):
        weight = 0 if operation == "eigh" else 4 * rows**0.5 + 4
        a = np.where(np.tri(rows, dtype=bool), a, a.swapaxes(1, 2))
        a += weight * np.eye(rows)
    if operation in ("gels", "solve", "triangular_solve"):
        return [a, entries[::-cols].reshape(-1, rows, 1).copy()]
    if operation == "ormqr":
        tau = 2 / (1 + np.einsum("bij,bij,ij->bj", a, a, np.tri(rows, cols, -1)))
        return [a, tau, a[::-1].copy()]
    return [a, a[::-1].copy()] if operation == "matmul" else [a]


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
    elif operation == "cholesky":
        errors = [norm(outputs[0] @ outputs[0].T - a) / norm(a)]
    elif operation in ("solve", "triangular_solve"):
        a, x = a if operation == "solve" else np.tril(a), outputs[0]
        errors = [norm(a @ x - arguments[1]) / (norm(a) * norm(x))]
    elif operation == "inv":
        x = outputs[0]
        residual = min(norm(a @ x - identity), norm(x @ a - identity))
        errors = [residual / (norm(a) * norm(x))]
    elif operation == "eigh":
        w, v = outputs
        errors = [norm(a @ v - v * w) / norm(a), norm(v.T @ v - identity)]
    elif operation == "ormqr":
        _, taus, c = arguments
        for v, tau in zip((np.tril(a, -1) + identity).T, taus, strict=True):
            c = c - tau * np.outer(v, v @ c)
        errors = [norm(outputs[0] - c) / norm(c)]
    elif operation == "matmul":
        b = arguments[1]
        errors = [norm(outputs[0] - a @ b) / (norm(a) * norm(b))]
    else:
        b = arguments[1]
        errors = [norm(a.T @ (a @ outputs[0] - b)) / (norm(a) * norm(b))]
    return float(np.max(errors)) / (int(max(a.shape)) * EPS)


def worst_ratio(peer: Peer, variant: Variant, operation: str, arguments: Sequence[Any]) -> float:
    """Over a few matrices, of which one is ill-conditioned if any matrix will do."""
    sample = [argument[:4].copy() for argument in arguments]
    if operation in ("lu", "qr", "svd", "solve", "inv"):
        u, _, vh = np.linalg.svd(sample[0][0])
        sample[0][0] = u * np.logspace(0, -12, len(u)) @ vh
    result = variant(*map(peer.upload, sample))
    outputs = list(map(peer.download, as_sequence(result)))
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

        def run(calls: int = 1, batch: Sequence[Any] = batch) -> None:
            for _ in range(calls - 1):
                variant(*batch)
            peer.wait(variant(*batch))

        try:
            run()
        except (RuntimeError, MemoryError):
            if best[1] == 0:
                raise
            break  # the peer takes no larger batch
        median = statistics.median(seconds(run) for _ in range(RUNS))
        if count == most and median < QUEUE_SECONDS:
            queued = statistics.median(seconds(partial(run, QUEUE)) for _ in range(RUNS))
            median = min(median, queued / QUEUE)
        best = min(best, (1e9 * median / count, count))
        if median > RUN_SECONDS:
            break
    return best


def fastest_time(peer: Peer, variant: Variant, arguments: Sequence[Any]) -> tuple[float, int]:
    """The same for a variant that waits for its outputs: the fastest run at any of a few sizes."""
    best = (float("inf"), 0)
    for count in (len(arguments[0]) >> shift for shift in (6, 4, 2, 0)):
        run = partial(variant, *(peer.upload(argument[:count]) for argument in arguments))
        run()
        times = [seconds(run)]
        while sum(times) < TRANSFER_SECONDS:
            times.append(seconds(run))
        best = min(best, (1e9 * min(times) / count, count))
        if min(times) > RUN_SECONDS:
            break
    return best


def report(peer: Peer, operation: str, arguments: Sequence[Any], timer: Timer) -> None:
    _, rows, cols = arguments[0].shape
    for name, variant in peer.variants.get(operation, {}).items():
        try:
            ratio = worst_ratio(peer, variant, operation, arguments)
            nanoseconds, count = timer(peer, variant, arguments)
            verdict = "" if ratio < RATIO_LIMIT else f", inaccurate: ratio {ratio:.2g}"
            outcome = f"{nanoseconds:14.2f}  batch of {count}{verdict}"
        except (RuntimeError, MemoryError, ValueError, AttributeError) as error:
            outcome = f"failed: {str(error).splitlines()[0]}"
        print(
            f"{operation:17}{f'{rows}x{cols}':8}{f'{peer.name} {name}':24}{outcome}",
            flush=True,
        )
    peer.release()


def main() -> None:
    makers = {"torch": torch_peer, "cupy": cupy_peer, "jax": jax_peer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", nargs="+", choices=list(SHAPES), default=list(SHAPES))
    parser.add_argument("--peers", nargs="+", choices=list(makers), default=list(makers))
    parser.add_argument("--most-rows", type=int, default=256, help="skip larger shapes")
    parser.add_argument("--shapes", nargs="+", metavar="MxN", help="only these of the usual shapes")
    parser.add_argument("--transfers", action="store_true", help="time torch from host to host")
    options = parser.parse_args()
    if options.transfers:
        peers = [torch_from_host(pinning) for pinning in (False, True)]
    else:
        peers = [makers[name]() for name in options.peers]
    entries = np.random.default_rng(1).standard_normal(BATCH_BYTES // 8)
    for operation in options.ops:
        for rows, cols in SHAPES[operation]:
            if rows > options.most_rows or (options.shapes and f"{rows}x{cols}" not in options.shapes):
                continue
            arguments = make_arguments(operation, entries, rows, cols)
            for peer in peers:
                report(peer, operation, arguments, fastest_time if options.transfers else best_time)


if __name__ == "__main__":
    main()
