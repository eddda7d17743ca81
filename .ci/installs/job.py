"""A user's job on the installed package. It fails unless its answers agree with NumPy's."""

import sys
import zipfile
from pathlib import Path

import numpy as np
from pyspark.sql import SparkSession

import sheaf

assert Path(sheaf.__file__).is_relative_to(Path(sys.prefix).resolve()), "this is not the installed package"
assert Path(sheaf.__file__).with_name("py.typed").exists()
with zipfile.ZipFile(sheaf.jar_path()) as jar:
    platforms = {
        Path(name).parent.name for name in jar.namelist() if "/libopenblas." in name or "/libsheafblas." in name
    }
assert platforms == {"linux-x86_64", "linux-arm64", "macosx-x86_64", "macosx-arm64", "windows-x86_64"}, platforms

if "--join-running-session" in sys.argv:
    SparkSession.Builder().master("local[2]").config("spark.ui.enabled", False).getOrCreate()
spark = sheaf.session()

generator = np.random.default_rng(1)
a, b = generator.standard_normal((1000, 16, 4)), generator.standard_normal((1000, 16, 1))
df = sheaf.from_numpy(spark, a=a, b=b).repartition(2)
fit = sheaf.to_numpy(df, sheaf.la_lstsq("a", "b"))
np.testing.assert_allclose(fit.solution, np.linalg.pinv(a) @ b, rtol=0, atol=1e-13)
singular_values = sheaf.to_numpy(df, sheaf.la_svd("a", algorithm="qr").s)
np.testing.assert_allclose(singular_values, np.linalg.svd(a, compute_uv=False), rtol=1e-13)
print(f"PySpark {spark.version}: {len(a)} fits and spectra agree with NumPy's")
