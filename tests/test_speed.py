"""The speed report builds, on as little as a bare network. No time is asserted."""

import shutil

import pandas as pd
import pytest

from essrepro._paths import DATA
from essrepro.findings.peers import installed
from essrepro.interface.cli import run


@pytest.mark.skipif(not installed("igraph"), reason="needs the peers: make test EXTRAS=dev,peers")
def test_every_peer_gives_our_answer(tmp_path):
    (tmp_path / "bare").mkdir()
    shutil.copy(DATA / "demo/network.tsv", tmp_path / "bare")
    line = ["reproduce", "speed", "--dataset", tmp_path / "bare", "--set", "proteins=1000"]
    assert run([*map(str, line), "-o", str(tmp_path)]) == 0
    races = pd.read_csv(tmp_path / "speed-races.tsv", sep="\t")
    assert set(races.dataset) == {"bare", "sparse", "dense"}
    assert races[~races.work.isin(["SIR", "igc"])].difference.max() < 1e-5
