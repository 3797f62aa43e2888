"""The contract that every registered method keeps, and the kernels against plain versions."""

import math
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm

import essrepro
from essrepro._paths import DATA
from essrepro.core import kernels
from essrepro.core.messages import CannotRun, InputError, gathered_notes
from essrepro.dataset.model import Annotations, Dataset
from essrepro.dataset.network import Network
from essrepro.evidence import ontology
from essrepro.methods.imepp import select_greedily
from essrepro.methods.registry import registry

METHODS = list(registry())
LABEL_FREE = [name for name in METHODS if name != "learned"]
SHAPES = {
    "edge": nx.path_graph(2),
    "star": nx.star_graph(6),
    "clique": nx.complete_graph(7),
    "pieces": nx.disjoint_union_all([nx.cycle_graph(3), nx.cycle_graph(3), nx.path_graph(4)]),
}
graphs = st.builds(
    nx.gnm_random_graph, st.integers(2, 90), st.integers(1, 200), st.integers(0, 999)
)


def bare(graph):
    return Dataset(Network.from_pairs(graph.edges))


def furnished(graph, demo):
    """`graph`, with the evidence of the demo's first proteins."""
    network, go = Network.from_pairs(graph.edges), demo.annotations
    n, kept = len(network), go.protein < len(network)
    annotations = Annotations(go.ontology, go.protein[kept], go.term[kept], go.phenotype[kept])
    return Dataset(network, demo.expression[:n], annotations, demo.orthologs[:n])


def scores(data, method):
    return essrepro.score(data, method)[method].to_numpy()


@pytest.mark.parametrize("method", LABEL_FREE)
def test_every_protein_gets_a_finite_score(method, demo):
    for shape, graph in SHAPES.items():
        table = essrepro.rank(furnished(graph, demo), method)
        assert sorted(table.protein) == sorted(map(str, graph)), shape
        assert np.isfinite(table.score).all(), shape
        assert table.equals(table.sort_values(["score", "protein"], ascending=[False, True])), shape


@pytest.fixture(scope="module")
def shuffled_demo():
    edges = pd.read_csv(DATA / "demo/network.tsv", sep="\t").sample(frac=1, random_state=0)
    edges.iloc[::2] = edges.iloc[::2, ::-1].to_numpy()
    return essrepro.load("demo", network=edges)


@pytest.mark.parametrize("method", METHODS)
def test_row_order_threads_and_labels_change_nothing(method, demo, shuffled_demo, monkeypatch):
    expected = scores(demo, method)
    monkeypatch.setattr(kernels, "thread_count", lambda: 5)
    other = shuffled_demo if method == "learned" else replace(shuffled_demo, essential=None)
    assert np.array_equal(scores(other, method), expected)


@given(graphs)
def test_centralities_agree_with_networkx(graph):
    data = bare(graph)
    graph = data.network.to_networkx()
    cliques = list(nx.find_cliques(graph))
    theirs = {
        "bc": nx.betweenness_centrality(graph, normalized=False),
        "cc": nx.closeness_centrality(graph),
        "pagerank": nx.pagerank(graph, tol=1e-13, max_iter=1000),
        "k-shell": nx.core_number(graph),
        "lac": {u: 2 * t / graph.degree[u] for u, t in nx.triangles(graph).items()},
        "mcc": {u: sum(math.factorial(len(c) - 1) for c in cliques if u in c) for u in graph},
    }
    for method, values in theirs.items():
        assert np.allclose(scores(data, method), data.names.map(values)), method


@given(graphs)
def test_spectral_centralities_agree_with_dense_algebra(graph):
    data = bare(graph)
    matrix = data.network.matrix().toarray()
    values, vectors = np.linalg.eigh(matrix)
    leading = vectors[:, values > values[-1] - 1e-9]
    projected = leading @ leading.sum(axis=0)
    assert np.allclose(scores(data, "ec"), projected / np.linalg.norm(projected))
    assert np.allclose(scores(data, "sc"), np.log(expm(matrix).diagonal()), rtol=1e-10)
    graph = data.network.to_networkx()
    theirs = nx.information_centrality(graph.subgraph(max(nx.connected_components(graph), key=len)))
    assert np.allclose(scores(data, "ic"), [theirs.get(u, 0) for u in data.names])


@given(graphs, st.integers(1, 5))
def test_greedy_selection_agrees_with_rescoring_everyone(graph, batch):
    net, rng = bare(graph).network, np.random.default_rng(0)
    weight, base = rng.integers(-3, 4, len(net.source)) / 10, rng.integers(0, 3, len(net)) / 10
    factor, picked, order = (
        0.5 ** np.arange(len(net) // 30 + 1.0).repeat(30),
        np.zeros(len(net)),
        [],
    )
    while len(order) < len(net):
        t = (net.matrix() @ picked).astype(int)
        score = base + (net.matrix(weight) @ (1 - picked)) * factor[t] - 0.1 * t
        best = sorted(np.flatnonzero(picked == 0), key=lambda u: (-round(score[u], 9), u))[:batch]
        order += best
        picked[best] = 1
    ours = select_greedily(net, weight, base, factor, cost=0.1, batch=batch)["score"]
    assert np.argsort(-ours).tolist() == order


@pytest.mark.parametrize("method", ["bc", "cc", "ec", "sc", "ic", "pagerank", "igc", "ehc"])
def test_mirror_images_tie_exactly(method):
    half = nx.barabasi_albert_graph(120, 2, seed=0)
    twin = dict(zip(half, 120 + np.random.default_rng(0).permutation(120), strict=True))
    graph = nx.Graph([*half.edges, *((twin[u], twin[v]) for u, v in half.edges), (0, twin[0])])
    score = essrepro.rank(bare(graph), method).set_index("protein").score
    assert all(score[str(u)] == score[str(v)] for u, v in twin.items())


def test_imepp_keeps_the_order_when_every_influence_is_negative(demo):
    path = furnished(nx.path_graph(3), demo)
    go = demo.annotations
    same_term = Annotations(go.ontology, np.arange(3), np.zeros(3, int), np.zeros(3, bool))
    opposed = np.array([[0.0, 1, 2], [2, 1, 0], [0, 2, 1]])
    data = replace(path, annotations=same_term, expression=opposed)
    with gathered_notes() as notes:
        table = essrepro.rank(data, "imepp", lam=0, discount=False)
    assert table.protein.tolist() == ["2", "0", "1"]
    assert "no protein has a positive influence" in notes[0]


def test_wang_similarity_of_siblings(tmp_path):
    links = {2: "is_a:", 3: "is_a:", 4: "relationship: part_of", 5: "relationship: part_of"}
    stanzas = [
        f"[Term]\nid: GO:000000{n}\nnamespace: biological_process\n"
        + (f"{links[n]} GO:0000001\n" if n in links else "")
        for n in range(1, 6)
    ]
    (tmp_path / "go.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
    terms = pd.DataFrame({"gene": list("ABCD"), "go_id": [f"GO:000000{n}" for n in links]})
    data = essrepro.read(nx.Graph(["AB", "CD"]), ontology=tmp_path / "go.obo", annotations=terms)
    assert ontology.go_similarity(data).round(3).tolist() == [0.444, 0.375]


def test_a_sweep_computes_go_similarity_once(demo, monkeypatch):
    calls, real, fresh = [], ontology.s_values, replace(demo)
    monkeypatch.setattr(ontology, "s_values", lambda *args: calls.append(1) or real(*args))
    essrepro.score(fresh, ["teo", *(f"imepp lam={lam}" for lam in (0, 0.5, 1))])
    assert len(calls) == 1


def test_ih_refuses_when_no_edge_is_left(demo):
    with pytest.raises(CannotRun, match="unit of expression"):
        essrepro.rank(replace(demo, expression=1e4 * demo.expression), "ih", k=30)


def test_ih_prunes_edges_at_the_threshold_itself():
    levels = 0.1 * np.array([[1.0, 0, 1], [1, 0, 1], [0, 0, 1]])
    data = Dataset(Network.from_pairs(["AB", "AC"]), levels)
    assert (scores(data, "ih min_weight=1") > 0).tolist() == [True, True, False]


@pytest.mark.parametrize("method", ["sc", "ic"])
def test_cubic_methods_refuse_past_their_limit(method):
    ends = np.random.default_rng(0).integers(0, 30_000, (2, 400_000))
    data = Dataset(Network.from_codes([f"p{i}" for i in range(30_000)], *ends))
    with pytest.raises(CannotRun, match=f"{method} is limited to"):
        essrepro.rank(data, method)


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        ("imep", {}, "Did you mean 'imepp'"),
        ("imepp", {"lambda": 0.2}, "Choose from: lam, p,"),
        ("imepp", {"lam": float("nan")}, "at least 0 and at most 1"),
        ("imepp", {"aspect": "bp"}, "one of process, function, component"),
        ("ih", {"p": 1}, "above 0 and below 1"),
        ("ih", {"steps": 1.5}, "whole number"),
        ("dc", {"top": 0}, "top must be"),
    ],
)
def test_mistakes_name_their_cure(method, parameters, message, demo):
    with pytest.raises(InputError, match=message):
        essrepro.rank(demo, method, **parameters)
