"""Times a regression per group: la_ols_agg against applyInPandas with NumPy, in one session.

Each job reads the same Parquet table, fits every group, and collects the coefficients.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import pandas as pd
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sf

Job = Callable[[DataFrame, list[str]], DataFrame]


def write_table(spark: SparkSession, path: str, options: argparse.Namespace) -> None:
    """Writes y = group + sum(x) + noise, with the groups either interleaved or one after another."""
    row = sf.col("id")
    group = (row / options.rows).cast("long") if options.clustered else row % options.groups
    features = {f"x{i}": sf.randn(i * 1000) for i in range(options.features)}
    signal = sum(map(sf.col, features), start=sf.col("group"))
    table = spark.range(options.groups * options.rows).select(group.alias("group"))
    table.withColumns(features).withColumn("y", signal + sf.randn(-1000)).write.parquet(path)


def with_sheaf(table: DataFrame, features: list[str]) -> DataFrame:
    fit = sf.call_function("la_ols_agg", sf.col("y"), sf.array(*features))
    return table.groupBy("group").agg(fit["coefficients"].alias("coefficients"))


def with_pandas(table: DataFrame, _features: list[str]) -> DataFrame:
    def fit(rows: pd.DataFrame) -> pd.DataFrame:
        # One conversion, with the key's column reused for the intercept: selecting by name costs more than the fit.
        values = rows.to_numpy(dtype=np.float64, copy=True)
        group = int(values[0, 0])
        values[:, 0] = 1
        coefficients = np.linalg.lstsq(values[:, :-1], values[:, -1])[0]
        return pd.DataFrame({"group": [group], "coefficients": [coefficients]})

    return table.groupBy("group").applyInPandas(fit, "group long, coefficients array<double>")


def run(job: Job, table: DataFrame) -> tuple[float, npt.NDArray[np.float64]]:
    """The job's seconds from planning to the last row collected, and its coefficients by group."""
    features = table.columns[1:-1]
    start = time.perf_counter()
    fits = job(table, features).toArrow()
    seconds = time.perf_counter() - start
    return seconds, np.array(fits.sort_by("group")["coefficients"].to_pylist())


def race(table: DataFrame, warmup_seconds: float, rounds: int) -> None:
    """Each job warms up for the same time. Then they take turns, so that both meet the same noise."""
    jobs: dict[str, Job] = {"la_ols_agg": with_sheaf, "applyInPandas": with_pandas}
    for name, job in jobs.items():
        warmups = [run(job, table)[0]]
        while sum(warmups) < warmup_seconds:
            warmups.append(run(job, table)[0])
        show(f"{name} warm-ups", warmups)

    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        answers = []
        for name, job in jobs.items():
            seconds, coefficients = run(job, table)
            times[name].append(seconds)
            answers.append(coefficients)
        np.testing.assert_allclose(answers[0], answers[1], rtol=1e-9, atol=1e-9)

    for name, all_seconds in times.items():
        show(f"{name} rounds", all_seconds)
    ratio = statistics.median(times["applyInPandas"]) / statistics.median(times["la_ols_agg"])
    print(f"By their medians, la_ols_agg is {ratio:.1f} times as fast")


def show(label: str, all_seconds: list[float]) -> None:
    print(f"{label:24}", *(f"{seconds:.2f}" for seconds in all_seconds), "s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=10_000)
    parser.add_argument("--rows", type=int, default=100, help="rows in each group")
    parser.add_argument("--features", type=int, default=8)
    parser.add_argument("--clustered", action="store_true", help="store each group's rows together")
    parser.add_argument("--warmup", type=float, default=25, help="seconds for each job")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    spark = SparkSession.builder.appName("grouped_regression").getOrCreate()
    spark.sparkContext.setLogLevel("WARN")
    # A task for each core. Left to itself, Spark might merge the shuffle into fewer Python workers than that.
    spark.conf.set("spark.sql.shuffle.partitions", spark.sparkContext.defaultParallelism)
    spark.conf.set("spark.sql.adaptive.coalescePartitions.enabled", False)
    with tempfile.TemporaryDirectory() as folder:
        write_table(spark, f"{folder}/table", options)
        print(
            f"Spark {spark.version} on {spark.sparkContext.master}, pandas {pd.__version__}, NumPy {np.__version__}: "
            f"{options.groups} groups of {options.rows} rows and {options.features} features"
        )
        race(spark.read.parquet(f"{folder}/table"), options.warmup, options.rounds)
    spark.stop()


if __name__ == "__main__":
    main()
