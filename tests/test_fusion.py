"""`fusion` on odd inputs, its invariances, its explanations, and its accuracy on real data."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

import essrepro
from essrepro.dataset.model import Annotations, Dataset, Ontology
from essrepro.dataset.network import Network
from essrepro.evidence.neighbourhood import edge_clustering
from essrepro.evidence.roles import CORE_JOBS, class_counts
from essrepro.methods.fusion import ablations, contributions, fusion, reasons
from essrepro.methods.ranking import score_columns

PARTS = ("expression", "annotations", "orthologs")
SHAPES = {
    "edge": ["AB"],
    "star": ["AB", "AC", "AD", "AE"],
    "clique": list(combinations("ABCDE", 2)),
    "pieces": ["AB", "CD", "DE"],
}


def only(annotations, kept):
    return Annotations(
        annotations.ontology,
        annotations.protein[kept],
        annotations.term[kept],
        annotations.phenotype[kept],
    )


def test_labels_change_nothing(demo):
    for labels in (None, ~demo.essential):
        assert np.array_equal(fusion(replace(demo, essential=labels, tested=labels)), fusion(demo))


def test_phenotype_evidence_is_ignored_unless_asked_for(demo):
    without = replace(demo, annotations=only(demo.annotations, ~demo.annotations.phenotype))
    assert np.array_equal(fusion(without), fusion(demo))
    assert not np.allclose(fusion(demo, phenotype=True), fusion(demo))


@pytest.mark.parametrize("kept", list(product([True, False], repeat=3)))
def test_parts_add_up_to_the_score_with_any_inputs(demo, kept):
    data = replace(demo, **{part: None for part, keep in zip(PARTS, kept, strict=True) if not keep})
    parts = contributions(data)
    assert parts.shape[1] == 2 + sum(kept) + data.has("annotations")
    assert np.allclose(parts.sum(axis=1), essrepro.score(data, "fusion").fusion)
    assert reasons(data).map(len).equals((parts >= 0.05).sum(axis=1))
    assert np.array_equal(ablations(data)["fusion"], fusion(data))


@pytest.mark.parametrize("level", [np.nan, 0.0, 0.1])
@pytest.mark.parametrize("shape", SHAPES)
def test_evidence_that_says_nothing_changes_nothing(demo, shape, level):
    network = Network.from_pairs(SHAPES[shape])
    nothing = only(demo.annotations, np.zeros(len(demo.annotations.term), bool))
    data = Dataset(
        network, np.full((len(network), 3), level), nothing, np.full(len(network), level)
    )
    assert np.allclose(fusion(data), fusion(Dataset(network)))
    assert len(reasons(data)) == len(network)


def test_equal_proteins_tie_and_a_hub_leads():
    clique, star = (Dataset(Network.from_pairs(SHAPES[name])) for name in ("clique", "star"))
    assert essrepro.rank(clique).score.nunique() == 1
    ranked = essrepro.rank(star)
    assert ranked.protein[0] == "A" and ranked.score.nunique() == 2


def test_an_edge_of_opposite_profiles_still_scores():
    data = Dataset(Network.from_pairs(["AB"]), expression=np.array([[1.0, 2.0], [4.0, 3.0]]))
    assert essrepro.rank(data).protein.tolist() == ["B", "A"]


@pytest.mark.parametrize(("factor", "shift"), [(1e6, 0), (1e-6, 0), (1, -50)])
def test_units_do_not_matter(demo, factor, shift):
    scaled = replace(
        demo, expression=demo.expression * factor + shift, orthologs=demo.orthologs * 3
    )
    assert np.allclose(fusion(scaled), fusion(demo))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(10, 14)), min_size=1), st.integers(0, 99))
def test_names_do_not_matter(pairs, seed):
    pairs = [(a, b % 12) for a, b in pairs if a != b % 12] + [(0, 1)]
    rng = np.random.default_rng(seed)
    profiles = np.where(rng.random((12, 5)) < 0.2, np.nan, rng.normal(size=(12, 5)))
    counts, scores = rng.integers(0, 4, 12).astype(float), []
    for name_of in (np.arange(12), rng.permutation(12)):
        network = Network.from_pairs(name_of[np.array(pairs)])
        protein = np.argsort(name_of)[network.names.astype(int)]
        data = Dataset(network, expression=profiles[protein], orthologs=counts[protein])
        scores.append(fusion(data)[np.argsort(protein)])
    assert np.isfinite(scores).all() and np.allclose(*scores)


def test_a_go_slim_without_links_still_gives_roles():
    slim = pd.DataFrame(
        {"name": ["cytoplasmic translation", "autophagy"], "aspect": "process"},
        index=["GO:0002181", "GO:0006914"],
    )
    no_links = np.empty(0, np.int32)
    ontology = Ontology(slim, no_links, no_links, np.empty(0, bool))
    annotations = Annotations(ontology, np.array([0, 1]), np.array([1, 0]), np.zeros(2, bool))
    data = Dataset(Network.from_pairs(["AB"]), annotations=annotations)
    assert essrepro.rank(data).protein[0] == "B"
    assert reasons(data)["B"] == ["It works in the core machinery (translation)."]


def test_reasons_state_the_protein_s_own_facts(demo):
    bare = Dataset(demo.network, orthologs=demo.orthologs)
    parts, said = contributions(bare), reasons(bare)
    best = parts.conservation.idxmax()
    assert any(f"orthologs in {demo.orthologs.max():g} species" in line for line in said[best])
    u = parts.partners.argmax()
    pull = demo.network.matrix(edge_clustering(demo) + 0.1).toarray()[u]
    leader = (pull * (parts.network + parts.conservation)).idxmax()
    assert any(f"led by {leader}" in line for line in said.iloc[u])


def test_the_default_ranking_imports_nothing_heavy():
    code = (
        "import sys, essrepro; essrepro.rank(essrepro.load('demo'));"
        "print([name for name in ('sklearn', 'scipy.stats') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"


def test_every_core_job_is_found_in_yeast(yeast):
    assert (class_counts(yeast("yeast-dip"))[list(CORE_JOBS)] > 0).sum().min() >= 20


def test_it_matches_the_best_published_counts_on_dip(yeast):
    data = yeast("yeast-dip")
    found = np.cumsum(essrepro.rank(data).protein.isin(data.names[data.essential]).to_numpy())
    cuts = np.array([51, 255, 510, 764, 1019, 1274])
    assert (found[cuts - 1] >= [50, 212, 364, 488, 580, 668]).all()


@pytest.mark.parametrize("species", ["ecoli", "worm", "mouse"])
def test_it_beats_the_strongest_baselines_in_other_species(shared, species):
    data = essrepro.load(shared / "species" / species)
    tested = slice(None) if data.tested is None else data.tested
    columns = score_columns(data, ["fusion", "imepp", "ion", "teo", "rwep-like"], phenotype=False)
    for measure in (roc_auc_score, average_precision_score):
        ours, *theirs = (measure(data.essential[tested], s[tested]) for s in columns.values())
        assert ours > max(theirs) + 0.04
