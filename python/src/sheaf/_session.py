"""Spark sessions with Sheaf's jar and extension."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from sheaf._launch import launch_settings

_JARS = "spark.jars"
_EXTENSIONS = "spark.sql.extensions"

# In local mode the driver is the executor too, and holds the arrays of from_numpy and to_numpy.
_LOCAL = {
    "spark.master": "local[*]",
    "spark.app.name": "sheaf",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.memory": "4g",
    "spark.driver.maxResultSize": "0",
    "spark.ui.enabled": "false",
    "spark.sql.execution.arrow.pyspark.enabled": "true",
}


def jar_path() -> Path:
    """The bundle jar in this package, for the `--jars` of a Spark Connect server."""
    return Path(__file__).with_name("sheaf-bundle.jar").resolve()


def session(conf: Mapping[str, str | int | float | bool] | None = None) -> SparkSession:
    """A session with Sheaf: a local one on all cores, or the one that is already running.

    `conf` adds Spark settings, or replaces the defaults, such as `{"spark.driver.memory": "16g"}`. Under spark-submit,
    and with `SPARK_REMOTE` set, the session is the one that they describe.
    """
    builder = SparkSession.Builder().config(map=dict(conf or {}))
    if _remote(builder) is None and _jvm() is None:
        given = launch_settings() | builder._options
        if re.fullmatch(r"local(\[.*])?", given.get("spark.master", "local")):
            builder.config(map={key: value for key, value in _LOCAL.items() if key not in given})
            # Workers would otherwise run the PATH's python3, which may be another version.
            os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    return configure(builder).getOrCreate()


def configure(builder: SparkSession.Builder) -> SparkSession.Builder:
    """Adds Sheaf's jar and extension to those that the builder already has, and returns it.

    Call it last, just before `getOrCreate`. If a session is running, Sheaf is added to that one. A builder for a Spark
    Connect server is returned as it is, since the server must have been started with Sheaf.
    """
    if (_remote(builder) or "").startswith("sc://"):
        return builder
    jar = jar_path().as_uri()
    jvm = _jvm()
    if jvm is None:
        if re.search(r"(^|\s)--jars\b", os.environ.get("PYSPARK_SUBMIT_ARGS", "")):
            raise ValueError("--jars in PYSPARK_SUBMIT_ARGS would displace Sheaf's jar; set spark.jars on the builder")
        settings = launch_settings()
    else:
        _add_to_running(jvm, jar)
        settings = {key: jvm.System.getProperty(key, "") for key in (_JARS, _EXTENSIONS)}
    settings |= builder._options
    for key, addition in {_JARS: jar, _EXTENSIONS: "dev.sheaf.spark.SheafExtensions"}.items():
        items = [item.strip() for item in (settings.get(key) or "").split(",") if item.strip()]
        builder.config(key, ",".join(dict.fromkeys([*items, addition])))
    return builder


def _remote(builder: SparkSession.Builder) -> str | None:
    return builder._options.get("spark.remote") or os.environ.get("SPARK_REMOTE")


def _jvm() -> Any:
    """The driver's JVM if it has started, as it has in a shell and under spark-submit."""
    # A Spark Connect client may lack this class.
    from pyspark import SparkContext

    if "PYSPARK_GATEWAY_PORT" in os.environ:
        SparkContext._ensure_initialized()
    return SparkContext._jvm


def _add_to_running(jvm: Any, jar: str) -> None:
    from pyspark import SparkContext

    # spark.jars reaches the driver's class path only at launch. This is how spark-submit puts it there.
    jvm.Thread.currentThread().getContextClassLoader().addURL(jvm.java.net.URL(jar))
    context = SparkContext._active_spark_context
    if context is not None:
        context._jsc.addJar(jar)
    running = SparkSession._instantiatedSession
    if running is not None:
        jvm.dev.sheaf.spark.Sheaf.register(running._jsparkSession)
