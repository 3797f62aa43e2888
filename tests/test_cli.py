"""The command line, as a user meets it."""

import io
import os
import shutil
import signal
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

import essrepro
from essrepro._paths import DATA
from essrepro.interface.cli import run
from essrepro.methods.registry import registry

PROGRAM = [sys.executable, "-m", "essrepro"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edges.txt").write_text("A B\nB C\nC A\nC D\n")
    return tmp_path


@pytest.fixture
def printed(capsys):
    def table(line):
        assert run(line.split()) == 0
        return pd.read_csv(
            io.StringIO(capsys.readouterr().out),
            sep="\t",
            converters={"score": float},
            keep_default_na=False,
        )

    return table


def test_rank_prints_what_python_returns_at_full_precision(printed, demo):
    table, expected = printed("rank --dataset demo"), essrepro.rank(demo, "fusion")
    assert list(table)[:3] == ["rank", "protein", "score"]
    assert table.to_numpy().tolist() == expected.to_numpy().tolist()


def test_score_leaves_out_what_cannot_run_and_says_why(printed, caplog):
    table = printed("score edges.txt")
    assert table.dc.tolist() == [2, 2, 3, 1]
    assert "fusion" in table and "imepp" not in table
    assert "Left out ion: it needs ortholog counts (--orthologs)." in caplog.messages


def test_compare_takes_a_ranking_as_the_users_own_scores(printed):
    assert run(["rank", "--dataset", "demo", "-m", "nc", "-o", "mine.csv"]) == 0
    table = printed("compare --dataset demo -m nc --scores mine.csv --top 5% --top 100")
    assert table.method.tolist() == ["nc", "mine"]
    assert list(table)[:5] == ["method", "top40", "top100", "auroc", "ap"]
    assert table.iloc[0, 1:].tolist() == table.iloc[1, 1:].tolist()


def test_graphml_carries_the_scores(folder):
    assert run(["score", "edges.txt", "-m", "dc", "-o", "out.graphml"]) == 0
    graph = nx.read_graphml(folder / "out.graphml")
    assert (graph.number_of_edges(), graph.nodes["C"]["dc"]) == (4, 3)


def test_listings(printed):
    assert printed("methods").method.tolist() == list(registry())
    assert {"demo", "yeast-dip"} <= set(printed("datasets").dataset)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rank", "NETWORK file or --dataset"),
        ("rank absent.tsv", "absent.tsv"),
        ("rank edges.txt -m imepp", "--expression"),
        ("rank edges.txt -m betweenness", "Choose from: bc"),
        ("rank edges.txt -m dd --set p", "NAME=VALUE"),
        ("rank edges.txt -m dd --set p=2", "at most 1"),
        ("rank edges.txt -m dd --set top=2", "Unknown dd parameter"),
        ("rank edges.txt -m dd --train demo", "train"),
        ("rank edges.txt -m dc -m nc", "essrepro score"),
        ("rank edges.txt --top 0", "--top"),
        ("rank edges.txt -o out.pdf", "out.pdf"),
        ("rank edges.txt -o edges.txt", "one of the inputs"),
        ("rank --dataset yeast-dipp", "Did you mean 'yeast-dip'"),
        ("compare edges.txt", "--essential"),
        ("compare --dataset demo -m dc --top many", "whole number"),
        ("compare --dataset demo -m dc --against nc", "Choose from: dc"),
        ("report edges.txt -o page.tsv", ".html"),
        ("reproduce ih --dataset demo --set decai=1", "decai"),
    ],
)
def test_a_mistake_is_one_or_two_lines(line, words, capsys, folder):
    assert run(line.split()) != 0
    out, error = capsys.readouterr()
    assert not out and words in error and len(error.splitlines()) <= 2
    assert [path.name for path in folder.iterdir()] == ["edges.txt"]


def test_a_datasets_own_file_is_not_overwritten(folder):
    mine = shutil.copytree(DATA / "demo", folder / "mine")
    assert run(["rank", "--dataset", "mine", "-o", "mine/network.tsv"]) == 1
    assert (mine / "network.tsv").read_bytes() == (DATA / "demo/network.tsv").read_bytes()


def started(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*PROGRAM, *arguments], **pipes, **options)


def test_a_closed_pipe_is_quiet():
    with started("rank", "edges.txt", "-m", "dc") as process:
        process.stdout.close()
        assert process.stderr.read().splitlines() == ["edges.txt: 4 proteins, 4 interactions."]
    assert process.returncode == 0


def test_ctrl_c_ends_a_long_job_without_a_traceback(folder):
    nx.write_edgelist(nx.barabasi_albert_graph(30_000, 8, seed=0), "large.txt", data=False)
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with started("rank", "large.txt", "-m", "sc", "-o", "out.tsv", preexec_fn=heed) as process:
        assert "30,000 proteins" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130 and not (folder / "out.tsv").exists()


def test_only_the_first_run_compiles_and_only_what_it_needs(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    line = "rank", "edges.txt", "-m", "h-index"
    first, second = (started(*line, env=environment).communicate() for _ in range(2))
    assert first[0] == second[0] and "Compiling" in first[1] and "Compiling" not in second[1]
    assert len(list((folder / "cache").rglob("*.nbi"))) == 1


def test_an_install_with_nowhere_to_cache_still_works(folder):
    package = shutil.copytree(
        essrepro.__path__[0], folder / "essrepro", ignore=lambda *_: ["__pycache__"]
    )
    shutil.copytree(DATA, package / "_data")
    for layer in [path for path in package.iterdir() if path.is_dir()]:
        (layer / "__pycache__").touch()  # a file in the folder's place stops even root
    blocked = str(folder / "edges.txt")
    environment = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], blocked)
    out, error = started("rank", "edges.txt", "-m", "h-index", env=environment).communicate()
    assert out.splitlines()[1] == "1\tA\t2.0" and "Compiling" in error
