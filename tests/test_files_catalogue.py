"""Datasets by name or folder, downloads from a server on loopback, and written results."""

import gzip
import hashlib
import shutil
import stat
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import networkx as nx
import openpyxl
import pandas as pd
import pytest

from essrepro import InputError, load
from essrepro._paths import DATA
from essrepro.dataset import catalogue
from essrepro.files.output import check_output, write_table
from essrepro.files.scores import read_scores

NETWORK = b"A\tB\nB\tC\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(NETWORK)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A catalogue of one dataset, `tiny`, whose network is served on loopback."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = 0, 200, NETWORK
        entry = {"credit": "a test", "sha256": hashlib.sha256(NETWORK).hexdigest()}
        entry["address"] = f"http://127.0.0.1:{server.server_port}/tiny.txt"
        tiny = {"datasets": {"tiny": "tiny.txt"}, "shared": {}, "files": {"tiny.txt": entry}}
        monkeypatch.setattr(catalogue, "_CATALOGUE", tiny)
        monkeypatch.setenv("ESSREPRO_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once(server):
    assert catalogue.datasets().status.tolist() == ["ready", "downloads on first use"]
    assert list(load("tiny").names) == list(load("tiny").names) == ["A", "B", "C"]
    assert server.requests == 1 and catalogue.datasets().status.tolist() == ["ready"] * 2
    assert load("tiny").checksums == {"network": hashlib.sha256(NETWORK).hexdigest()}


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (200, NETWORK[:4], "failed|damaged"),
        (200, NETWORK.lower(), "damaged"),
        (404, NETWORK, "failed"),
    ],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(InputError, match=cause):
        load("tiny")
    assert not list((tmp_path / "cache").iterdir())
    server.status, server.body = 200, NETWORK
    assert len(load("tiny").names) == 3


def test_without_a_network(server, monkeypatch):
    import requests

    def offline(*arguments, **options):
        raise requests.ConnectionError("offline")

    monkeypatch.setattr(requests, "get", offline)
    with pytest.raises(InputError, match=r"ESSREPRO_DATA.*--dataset demo"):
        load("tiny")


def test_an_edited_copy_is_neither_used_nor_overwritten(server, tmp_path):
    load("tiny")
    (path := tmp_path / "cache" / "tiny.txt").write_text("A\tZ\n")
    with pytest.raises(InputError, match="wrong checksum"):
        load("tiny")
    assert path.read_text() == "A\tZ\n"


def test_a_folder_and_its_replaced_parts(tmp_path):
    (tmp_path / "network.txt.gz").write_bytes(gzip.compress(NETWORK))
    (tmp_path / "aliases.csv").write_text("gene,symbol\nA,alpha\n")
    (tmp_path / "essential.txt").write_text("alpha\nbeta\n")
    data = load(tmp_path, aliases=[("B", "beta")])
    assert data.essential.tolist() == [True, True, False] and data.genes["A"] == "alpha"
    assert (data.name, data.simulated, data.time_course) == (tmp_path.name, False, False)
    assert load(tmp_path, essential=["C"]).essential.tolist() == [False, False, True]
    shutil.copy(tmp_path / "essential.txt", tmp_path / "essential.csv")
    with pytest.raises(InputError, match="Keep one"):
        load(tmp_path)
    with pytest.raises(InputError, match="Did you mean 'expression'"):
        load(tmp_path, expresion="x")


def test_demo_is_simulated_by_either_name():
    data = load(DATA / "demo", expression=DATA / "demo" / "expression.tsv")
    assert (data.name, data.simulated, data.time_course) == ("demo", True, False)


TABLE = pd.DataFrame(
    {"rank": [1, 2, 3], "protein": ["=1+1", "007", "@x"], "score": [0.1 + 0.2, 1e-300, -1 / 3]}
)


@pytest.mark.parametrize("extension", ["tsv", "txt", "xlsx"])
def test_results_read_back(tmp_path, extension):
    write_table(TABLE, path := tmp_path / f"out.{extension}")
    scores = read_scores(path)
    assert list(scores.index) == list(TABLE.protein)
    assert scores.tolist() == pytest.approx(TABLE.score.tolist(), rel=1e-14, abs=0)


def test_standard_output_has_full_precision(capsys):
    write_table(TABLE, None)
    assert capsys.readouterr().out.splitlines()[1] == "1\t=1+1\t0.30000000000000004"


def test_spreadsheets_get_no_formula(tmp_path):
    write_table(TABLE, tmp_path / "out.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    write_table(TABLE, tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").protein.tolist() == ["'=1+1", "007", "'@x"]


def test_graphml_has_the_scores(tmp_path):
    write_table(TABLE, tmp_path / "out.graphml", pd.DataFrame([("007", "@x"), ("007", "cut")]))
    graph = nx.read_graphml(tmp_path / "out.graphml")
    assert graph.nodes["@x"]["score"] == -1 / 3 and list(graph.edges) == [("007", "@x")]


def test_replacing_keeps_permissions_and_links(tmp_path):
    (tmp_path / "plain.tsv").touch()
    write_table(TABLE, path := tmp_path / "out.tsv")
    assert path.stat().st_mode == (tmp_path / "plain.tsv").stat().st_mode
    path.chmod(0o600)
    (link := tmp_path / "link.tsv").symlink_to(path)
    write_table(TABLE.head(1), link)
    assert link.is_symlink() and stat.S_IMODE(path.stat().st_mode) == 0o600
    assert len(path.read_text().splitlines()) == 2


@pytest.mark.parametrize("name", ["out.pdf", "out.graphml", "absent/out.tsv", ""])
def test_bad_destinations(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"):
        check_output(tmp_path / name, graph=False)
