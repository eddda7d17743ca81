"""The settings with which PySpark will launch its JVM. A builder's settings replace these, rather than add to them."""

import argparse
import os
import re
import shlex
from pathlib import Path


def launch_settings() -> dict[str, str]:
    """What PYSPARK_SUBMIT_ARGS and spark-defaults.conf set."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--conf", "-c", action="append", default=[])
    parser.add_argument("--master")
    parser.add_argument("--properties-file", type=Path, default=_conf_folder() / "spark-defaults.conf")
    flags, _ = parser.parse_known_args(shlex.split(os.environ.get("PYSPARK_SUBMIT_ARGS", "")))
    settings = _properties(flags.properties_file) | dict(setting.partition("=")[::2] for setting in flags.conf)
    return settings | ({"spark.master": flags.master} if flags.master else {})


def _conf_folder() -> Path:
    # A Spark Connect client may lack this module.
    from pyspark.find_spark_home import _find_spark_home

    return Path(os.environ.get("SPARK_CONF_DIR") or Path(_find_spark_home(), "conf"))


def _properties(file: Path) -> dict[str, str]:
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    joined = re.sub(r"\\\n\s*", "", text)
    return dict(re.findall(r"^\s*(spark\.[^\s=:]+)[ \t]*[=:]?[ \t]*(.*?)\s*$", joined, re.MULTILINE))
