"""Checked by mypy, not run. Strict mode fails on an ignore that is not needed, so each marks an error that it finds."""

from pyspark.sql import Column

import sheaf

svd: Column = sheaf.la_svd("a", compute_uv=False, top=2)
matrix: Column = sheaf.la_matrix("pixels", rows=8, cols=8)

sheaf.la_svd("a", computeUv=False)  # type: ignore[call-arg]
sheaf.la_qr("a", mode="thin")  # type: ignore[arg-type]
sheaf.la_matrix("pixels", 8)  # type: ignore[call-overload]
