"""Puts the workflow's files, which stand at the repository's root, into the wheel. See pyproject.toml."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithProject(build_py):
    def run(self) -> None:
        if not self.editable_mode:
            package = Path(self.build_lib, "spacy_lexboot")
            shutil.rmtree(package, ignore_errors=True)  # an earlier build may hold files since removed
            for folder in ("assets", "configs", "scripts"):
                shutil.copytree(folder, package / "project" / folder, ignore=shutil.ignore_patterns("__*"))
            shutil.copy("project.yml", package / "project")
        super().run()


setup(cmdclass={"build_py": BuildWithProject})
