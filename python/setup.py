"""Has Maven put the bundle jar and the catalogue's functions into the package before setuptools packs it."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent


def complete_package() -> None:
    # A source distribution is already complete, and has no POM.
    if not (HERE / "pom.xml").exists():
        return
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit("Building Sheaf from source needs a JDK (17 or later) and Maven, but mvn is not on the PATH.")
    options = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip", "-Ppython,all-platforms"]
    if subprocess.call([maven, *options, "--projects", "python", "--also-make", "package"], cwd=HERE.parent) != 0:
        raise SystemExit("Maven could not build Sheaf, for the reason above.")


class BuildPy(build_py):
    def run(self) -> None:
        complete_package()
        super().run()


class Sdist(sdist):
    def run(self) -> None:
        complete_package()
        super().run()


setup(cmdclass={"build_py": BuildPy, "sdist": Sdist})
