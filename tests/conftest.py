"""Fixtures for the simulated data, and for real data that the repository does not hold."""

import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import essrepro

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

if os.environ.get("ESSREPRO_DATA"):  # some tests change folder
    os.environ["ESSREPRO_DATA"] = str(Path(os.environ["ESSREPRO_DATA"]).resolve())


@pytest.fixture(scope="session")
def demo():
    return essrepro.load("demo")


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds the catalogue's files. Tests never download them."""
    folder = os.environ.get("ESSREPRO_DATA")
    if not folder or not (Path(folder) / "yeast-dip.txt").exists():
        pytest.skip("needs the real yeast files: set ESSREPRO_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def yeast(real_data):
    """Load a catalogue dataset by name, once."""
    return cache(essrepro.load)


@pytest.fixture(scope="session")
def shared(real_data):
    """The folder above the real data, with reference counts, other species and format samples."""
    if not all((real_data.parent / name).is_dir() for name in ("expected", "formats", "species")):
        pytest.skip("needs the folders expected, formats and species beside ESSREPRO_DATA")
    return real_data.parent
