"""The package's own API, against what has been promised. The `la_` functions are held to SQL's signatures."""

import inspect
import os
from collections.abc import Iterator
from pathlib import Path

import sheaf

SNAPSHOT = Path(__file__).parents[2] / "compatibility" / "python.txt"


def entries() -> Iterator[str]:
    for name, function in inspect.getmembers(sheaf, inspect.isfunction):
        if not name.startswith(("_", "la_")):
            yield name
            for place, parameter in enumerate(inspect.signature(function).parameters.values()):
                plain = parameter.replace(annotation=parameter.empty)
                yield f"{name} takes in place {place}: {plain} ({parameter.kind.description})"


def test_nothing_promised_is_gone_and_nothing_new_is_unrecorded() -> None:
    current = set(entries())
    assert not set(SNAPSHOT.read_text().splitlines()) - current, "users rely on these, so bring them back"

    if os.environ.get("SHEAF_REGENERATE"):
        SNAPSHOT.write_text("".join(f"{entry}\n" for entry in sorted(current)))
    new = current - set(SNAPSHOT.read_text().splitlines())
    assert not new, "to promise these for good, run: SHEAF_REGENERATE=1 python/check -k surface"
