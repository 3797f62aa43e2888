"""The measures against scikit-learn and plain counting, and the rules of a fair comparison."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import essrepro
from essrepro.core import kernels
from essrepro.core.messages import InputError, gathered_notes
from essrepro.evaluation.measures import jackknife, measure, tau_a, tie_range

rows = st.lists(st.tuples(st.integers(-3, 3), st.booleans()), max_size=40)


@given(rows)
def test_measures_with_ties(pairs):
    scores, labels = map(np.array, zip((0.0, True), (0.0, False), *pairs, strict=True))
    ours = measure(scores, labels, top=[2]).iloc[0]
    assert ours.auroc == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert ours.ap == pytest.approx(metrics.average_precision_score(labels, scores))
    assert ours.top2 == jackknife(scores, labels)[1]
    lowest, highest = tie_range(scores, labels)
    assert np.array_equal(lowest, jackknife(scores - labels / 2, labels))
    assert np.array_equal(highest, jackknife(scores + labels / 2, labels))
    agreement = np.sign(scores[:, None] - scores) * np.sign(labels[:, None] - 1.0 * labels)
    assert tau_a(scores, labels) == pytest.approx(agreement.sum() / len(scores) / (len(scores) - 1))


def test_omitted_proteins_rank_last_even_below_negative_scores(demo):
    mine = pd.Series(-5.0, demo.names[demo.essential])
    with gathered_notes() as notes:
        table = essrepro.compare(demo, "dc", scores={"mine": mine}, top=100).set_index("method")
    assert table.loc["mine", ["top100", "auroc", "ap"]].tolist() == [100, 1, 1]
    assert table.auroc_p["dc"] < 0.01
    assert any(f"{(~demo.essential).sum()} proteins without a score rank last" in n for n in notes)


def test_untested_proteins_are_left_out_of_every_figure(demo):
    tested = demo.essential | (np.arange(len(demo.names)) % 2 == 0)
    misleading = pd.Series(demo.essential + 2.0 * ~tested, demo.names)
    row = essrepro.compare(replace(demo, tested=tested), [], scores={"x": misleading}, top=50).iloc[
        0
    ]
    assert (row.top50, row.auroc, row.mcc) == (50, 1, pytest.approx(1))
    assert row.top50_chance == pytest.approx(50 * demo.essential.sum() / tested.sum())


def test_beside_our_methods_all_go_without_phenotype_evidence(demo):
    alone = essrepro.compare(demo, ["teo", "teo phenotype=False"]).auroc
    assert essrepro.compare(demo, ["teo", "fusion"]).auroc[0] == alone[1] != alone[0]


def test_comparison_needs_labels(demo):
    with pytest.raises(InputError, match="--essential"):
        essrepro.compare(replace(demo, essential=None), "dc")


def test_spread_depends_on_the_seed_and_not_on_the_threads(demo, monkeypatch):
    expected = essrepro.spread(demo, runs=2000)
    for threads in (1, 7):
        monkeypatch.setattr(kernels, "thread_count", lambda threads=threads: threads)
        assert essrepro.spread(demo, runs=2000).equals(expected)
    assert not essrepro.spread(demo, runs=2000, seed=1).equals(expected)


def test_unit_weights_are_plain_spreading(demo):
    ones = np.ones(len(demo.network.source))
    assert essrepro.spread(demo, weights=ones).equals(essrepro.spread(demo))


@pytest.mark.parametrize("bad", [{"beta": 1.5}, {"runs": 0}, {"weights": [1.0]}, {"weights": {}}])
def test_spread_refuses_bad_settings(bad, demo):
    with pytest.raises(InputError, match=next(iter(bad))):
        essrepro.spread(demo, **bad)


@pytest.mark.parametrize("call", ["rank", "score", "compare", "spread"])
def test_a_name_in_place_of_a_dataset_says_how_to_load_it(call):
    with pytest.raises(InputError, match=r"essrepro\.load"):
        getattr(essrepro, call)("demo")
