"""Times a job that reads Parquet, runs QR and writes Parquet: with matrices as arrays, and packed by la_pack."""

import argparse
import tempfile
import time

from pyspark.sql import SparkSession

# How each form stores a matrix.
FORMS = {"arrays": "{}", "packed": "la_pack({})"}


def factor(spark: SparkSession, folder: str, form: str) -> float:
    """The job's seconds."""
    stored = FORMS[form].format
    start = time.perf_counter()
    factors = spark.read.parquet(f"{folder}/{form}").selectExpr("id", "la_qr(a) AS qr")
    factors = factors.selectExpr("id", f"{stored('qr.q')} AS q", f"{stored('qr.r')} AS r")
    factors.write.parquet(f"{folder}/{form}-factors", mode="overwrite")
    return time.perf_counter() - start


def check(spark: SparkSession, folder: str, matrices: int) -> None:
    arrays, packed = (spark.read.parquet(f"{folder}/{form}-factors") for form in FORMS)
    unpacked = packed.selectExpr("id", "la_unpack(q) AS q", "la_unpack(r) AS r")
    if arrays.join(unpacked, ["id", "q", "r"]).count() != matrices:
        raise SystemExit("The two forms gave different factors.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matrices", type=int, default=200_000)
    parser.add_argument("--side", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=6)
    options = parser.parse_args()

    spark = SparkSession.builder.appName("packed_storage").getOrCreate()
    spark.sparkContext.setLogLevel("WARN")
    with tempfile.TemporaryDirectory() as folder:
        for form, stored in FORMS.items():
            matrix = stored.format(f"la_random({options.side}, {options.side}, id)")
            spark.range(options.matrices).selectExpr("id", f"{matrix} AS a").write.parquet(f"{folder}/{form}")
        rounds = [{form: factor(spark, folder, form) for form in FORMS} for _ in range(options.rounds)]
        check(spark, folder, options.matrices)
    spark.stop()

    fastest = {form: min(seconds[form] for seconds in rounds) for form in FORMS}
    for form, seconds in fastest.items():
        print(f"{form}: {seconds / options.matrices * 1e9:,.0f} ns per matrix")
    print(f"Packed is {fastest['arrays'] / fastest['packed']:.1f} times as fast")


if __name__ == "__main__":
    main()
