"""On real data, the counts agree with published ones and with a separate implementation."""

import pandas as pd
import pytest

import essrepro
from essrepro.core.messages import gathered_notes


def counted(data, expected):
    cuts = [int(column[3:]) for column in expected]
    return essrepro.compare(data, list(expected.index), top=cuts).set_index("method")[
        list(expected)
    ]


@pytest.mark.parametrize("dataset", ["yeast-dip", "yeast-biogrid", "yeast-krogan"])
def test_hits_agree_with_the_separate_implementation(dataset, yeast, shared):
    expected = pd.read_csv(shared / "expected/hits.tsv", sep="\t", index_col=[0, 1]).loc[dataset]
    assert len(expected) == 26
    assert (counted(yeast(dataset), expected) - expected).abs().to_numpy().max() <= 1


def test_published_counts_come_out_exactly(yeast, shared):
    allowed = dict.fromkeys(["dc", "bc", "cc", "ec", "sc", "ic", "nc", "ion"], 0) | {
        "lac": 1,
        "pec": 5,
    }
    published = pd.read_csv(shared / "expected/published.tsv", sep="\t", index_col=0)
    expected = published.drop(columns="source").loc[list(allowed)]
    gaps = (counted(yeast("yeast-dip"), expected) - expected).abs().max(axis=1)
    assert (gaps <= pd.Series(allowed)).all(), gaps


def test_published_ratios(yeast):
    table = essrepro.compare(yeast("yeast-dip"), ["dc", "ion"])
    assert table.cut.tolist() == [1167, 1167]
    ratios = table[["sn", "sp", "accuracy", "mcc"]].round(4).to_numpy().tolist()
    assert ratios == [[0.4002, 0.8217, 0.7251, 0.2219], [0.5124, 0.8551, 0.7766, 0.3675]]


def test_ih_says_how_many_edges_are_left(yeast):
    data = yeast("yeast-dip")
    with gathered_notes() as notes:
        scores = essrepro.rank(data, "ih").score
    assert "10,384 of 24,743" in notes[-1]
    assert (scores == 0).sum() == 1518


@pytest.mark.parametrize("cascade", ["independent", "weighted", "threshold"])
def test_two_seeds_of_ris_agree_on_the_top(cascade, yeast):
    tops = [
        essrepro.rank(yeast("yeast-dip"), "ris", cascade=cascade, seed=s, top=100) for s in (0, 1)
    ]
    assert tops[0].protein.isin(tops[1].protein).sum() >= 90
