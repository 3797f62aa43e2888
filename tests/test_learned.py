"""`learned` leaks no label, refuses what it cannot do, and copes with odd inputs."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

import essrepro
from essrepro.core.messages import CannotRun, InputError, gathered_notes
from essrepro.dataset.model import Annotations, Dataset
from essrepro.dataset.network import Network
from essrepro.dataset.simulation import simulate
from essrepro.methods.learned import deal, learned


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Another simulated organism, which shares no name with the demo."""
    return simulate(tmp_path_factory.mktemp("other"), proteins=1000, interactions=5000, seed=1)


@pytest.fixture(scope="module")
def other(folder):
    return essrepro.load(folder)


@pytest.fixture(scope="module")
def screened(demo):
    """The demo, with a third of its proteins untested."""
    tested = np.arange(len(demo.names)) % 3 > 0
    return replace(demo, essential=demo.essential & tested, tested=tested)


@pytest.mark.parametrize("folds", ["random", "modules"])
def test_no_label_of_a_fold_or_an_untested_protein_reaches_that_fold(screened, folds):
    inside = deal(screened, folds) == 0
    flipped = replace(screened, essential=screened.essential ^ (inside | ~screened.tested))
    with threadpool_limits(1):
        before = learned(screened, folds=folds)
    with threadpool_limits(4):  # nor does the number of threads matter
        after = learned(flipped, folds=folds)
    assert np.array_equal(before[inside], after[inside])
    assert not np.allclose(before[~inside], after[~inside])
    untested = ~screened.tested
    assert roc_auc_score(essrepro.load("demo").essential[untested], before[untested]) > 0.7


def test_shuffled_labels_score_at_chance(other):
    labels = np.random.default_rng(0).permutation(other.essential)
    chance = learned(replace(other, essential=labels))
    assert abs(roc_auc_score(labels, chance) - 0.5) < 0.06
    assert abs(chance.mean() - labels.mean()) < 0.02


def test_the_seed_changes_the_folds(demo):
    assert np.array_equal(deal(demo, seed=1), deal(demo, seed=1))
    assert (deal(demo, seed=1) != deal(demo, seed=2)).mean() > 0.8


def test_columns_that_say_nothing_are_harmless(demo):
    none, count = np.empty(0, np.int32), len(demo.names)
    nothing = Annotations(demo.annotations.ontology, none, none, np.empty(0, bool))
    data = Dataset(demo.network, np.full((count, 1), np.nan), nothing, np.zeros(count))
    assert roc_auc_score(demo.essential, learned(replace(data, essential=demo.essential))) > 0.8


def test_training_elsewhere_never_reads_the_target_s_labels(demo, other):
    chance = learned(demo, train=other)
    for labels in (None, ~demo.essential):
        assert np.array_equal(
            learned(replace(demo, essential=labels, tested=labels), other), chance
        )
    assert roc_auc_score(demo.essential, chance) > 0.7
    assert abs(chance.mean() - other.essential.mean()) < 0.03


def test_the_teacher_s_labels_are_what_is_learnt(demo, other):
    contrary = replace(other, essential=~other.essential)
    assert np.allclose(learned(demo, contrary), 1 - learned(demo, other), atol=0.01)


def test_untested_proteins_teach_nothing(demo, other):
    tested = np.arange(len(other.names)) % 2 == 0
    first, second = (
        learned(demo, replace(other, essential=other.essential ^ change, tested=tested))
        for change in (False, ~tested)
    )
    assert np.array_equal(first, second)


def test_every_way_to_name_a_training_set(demo, other, folder):
    expected = essrepro.rank(demo, "learned", train=other)
    for train in (folder, str(folder), [folder], (other, other)):
        assert essrepro.rank(demo, "learned", train=train).equals(expected)


@pytest.mark.parametrize("part", ["expression", "annotations", "orthologs"])
def test_either_side_may_lack_a_part(demo, other, part):
    lacking = {part: None}
    for data, teacher in [(replace(demo, **lacking), other), (demo, replace(other, **lacking))]:
        assert roc_auc_score(demo.essential, learned(data, teacher)) > 0.6


def test_a_single_edge_can_be_ranked_by_a_teacher(demo):
    with gathered_notes() as notes:
        chance = learned(Dataset(Network.from_pairs(["AB"])), demo)
    assert chance[0] == chance[1] and 0 < chance[0] < 1
    assert any("simulated" in line for line in notes)


@pytest.mark.parametrize(("borrowed", "refused"), [(5, False), (6, True)])
def test_more_than_five_percent_of_shared_names_is_refused(other, borrowed, refused):
    names = [*other.names[:borrowed], *(f"own{i}" for i in range(100 - borrowed))]
    data = Dataset(Network.from_pairs(zip(names[::2], names[1::2], strict=True)))
    if refused:
        with pytest.raises(InputError, match="would leak their labels"):
            learned(data, other)
    else:
        assert len(learned(data, other)) == 100


def test_refusals_name_the_cure(demo, other):
    with pytest.raises(CannotRun, match=r"^learned needs .*\(--essential\) or .*\(--train\)\.$"):
        learned(replace(demo, essential=None), train=[])
    three = np.arange(len(demo.names)) < 3
    for labels in (three, ~three):
        with pytest.raises(CannotRun, match="at least 10 essential and 10 non-essential"):
            learned(replace(demo, essential=labels))
    with pytest.raises(InputError, match="has no labels"):
        learned(demo, replace(other, essential=None))
    with pytest.raises(InputError, match="train takes datasets"):
        learned(demo, 7)


def test_one_module_cannot_be_held_out():
    clique = Network.from_pairs(combinations(range(40), 2))
    with pytest.raises(CannotRun, match="outside each fold"):
        learned(Dataset(clique, essential=np.arange(40) < 20), folds="modules")


def test_it_is_accurate_and_calibrated_on_dip(yeast):
    data = yeast("yeast-dip")
    chance = learned(data)
    assert roc_auc_score(data.essential, chance) > 0.88
    for tenth in np.array_split(np.argsort(chance), 10):
        assert abs(data.essential[tenth].mean() - chance[tenth].mean()) < 0.06
