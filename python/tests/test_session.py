"""session and configure. The install checks start them in new processes, and under spark-submit."""

import pytest
from pyspark.sql import SparkSession

import sheaf
from sheaf import _session

JAR = sheaf.jar_path().as_uri()
EXTENSION = "dev.sheaf.spark.SheafExtensions"


@pytest.fixture
def defaults(monkeypatch, tmp_path):
    """spark-defaults.conf, in a process whose JVM has yet to start."""
    monkeypatch.setattr(_session, "_jvm", lambda: None)
    monkeypatch.setenv("SPARK_CONF_DIR", str(tmp_path))
    return tmp_path / "spark-defaults.conf"


def jars_and_extensions(builder):
    return builder._options["spark.jars"].split(","), builder._options["spark.sql.extensions"].split(",")


@pytest.mark.usefixtures("defaults")
def test_configure_adds_to_the_builders_settings_once():
    builder = SparkSession.Builder().config("spark.jars", "a.jar, b.jar").config("spark.sql.extensions", "Other")
    configured = sheaf.configure(sheaf.configure(builder))
    assert jars_and_extensions(configured) == (["a.jar", "b.jar", JAR], ["Other", EXTENSION])


def test_configure_keeps_the_settings_of_the_launch(defaults, monkeypatch):
    defaults.write_text("# spark.jars old.jar\nspark.jars = a.jar,\\\n  b.jar\nspark.sql.extensions Overridden\n")
    monkeypatch.setenv("PYSPARK_SUBMIT_ARGS", "--conf spark.sql.extensions=Other pyspark-shell")
    configured = sheaf.configure(SparkSession.Builder())
    assert jars_and_extensions(configured) == (["a.jar", "b.jar", JAR], ["Other", EXTENSION])


@pytest.mark.usefixtures("defaults")
def test_configure_refuses_a_flag_that_would_displace_the_jar(monkeypatch):
    monkeypatch.setenv("PYSPARK_SUBMIT_ARGS", "--jars a.jar pyspark-shell")
    with pytest.raises(ValueError, match="--jars in PYSPARK_SUBMIT_ARGS"):
        sheaf.configure(SparkSession.Builder())


def test_configure_leaves_a_connect_builder_alone():
    builder = SparkSession.Builder().remote("sc://127.0.0.1")
    assert sheaf.configure(builder)._options == {"spark.remote": "sc://127.0.0.1"}


def test_session_is_on_loopback_with_the_given_settings(spark):
    assert spark.conf.get("spark.driver.bindAddress") == "127.0.0.1"
    assert spark.conf.get("spark.driver.memory") == "1g"


def test_session_returns_the_running_one(spark):
    assert sheaf.session() is spark
    assert spark.conf.get("spark.master") == "local[2]"
