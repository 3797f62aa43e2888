"""The reports, built as a user builds them, on the demo data and on a bare network."""

import re
import shutil
import subprocess
import sys
from html import escape

import nbformat
import pandas as pd
import pytest

import essrepro
from essrepro._paths import DATA, REPORTS
from essrepro.findings import margins
from essrepro.findings.benchmark import Standings
from essrepro.findings.claims import FAILS, HOLDS, scored
from essrepro.findings.verdicts import ih_verdicts, imepp_verdicts
from essrepro.interface.reproduce import DEFAULT_REPORTS, reproduce

pytestmark = pytest.mark.xdist_group("reports")
AWKWARD = "<i>$\\x$ & {y}"


def read(folder, name):
    return pd.read_csv(folder / f"{name}.tsv", sep="\t")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    pages = reproduce(datasets=["demo"], output=folder)
    assert [page.stem for page in pages] == [*DEFAULT_REPORTS, "index"]
    return folder


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data") / AWKWARD
    folder.mkdir()
    (folder / "network.tsv").write_text("A\tB\nB\tC\nC\tA\nC\tD\n")
    return folder


@pytest.mark.parametrize("report", DEFAULT_REPORTS)
def test_a_page_is_self_contained_and_says_that_it_is_simulated(built, report):
    page = (built / f"{report}.html").read_text(encoding="utf-8")
    assert "is simulated" in page and "data:image/png" in page and "<math" in page
    assert not re.search(r'src="(?!data:)|<link|<script|\$|\\lambda|import ', page)
    assert str(built) not in page and str(DATA) not in page
    assert essrepro.load("demo").checksums["network"] in page
    linked = re.findall(r'href="([^"]+\.tsv)"', page)
    assert len(linked) == page.count("<table>")
    assert sorted(linked) == sorted(path.name for path in built.glob(f"{report}-*.tsv"))
    assert f'href="{report}.html"' in (built / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("report", "figures"), [("imepp", 3), ("ih", 10)])
def test_a_papers_figures_are_all_there_without_a_verdict(built, report, figures):
    page = (built / f"{report}.html").read_text(encoding="utf-8")
    for label in ["Table 1", *(f"Figure {n + 1}" for n in range(figures))]:
        assert f"<b>{label}.</b>" in page
    assert set(read(built, f"{report}-claims").Verdict) == {"no verdict"}


def test_the_tables_agree_with_compare(built, demo):
    published = essrepro.compare(demo, ["imepp", "ih"], top=[100, 167]).set_index("method")
    assert read(built, "imepp-table1").set_index("λ").at[0.2, "Top 100"] == published.top100.imepp
    assert read(built, "ih-table1").iat[1, 1] == published.top167.ih
    level = essrepro.compare(demo, ["fusion", "imepp"]).set_index("method")
    table = read(built, "benchmark-1-demo").set_index("method")
    assert table.auroc[level.index].tolist() == pytest.approx(level.auroc.tolist())
    assert set(table.index[table.labels_seen != "none"]) == {"learned", "learned folds=modules"}


def test_a_bare_network_replaces_earlier_pages_and_its_name_stays_text(
    built, bare, tmp_path, monkeypatch
):
    folder = shutil.copytree(built, tmp_path / "out")
    (folder / "imepp-mine.tsv").write_text("the user's own")
    monkeypatch.chdir(bare.parent)
    for path in reproduce(datasets=[bare.name], output=folder)[:-1]:
        page = path.read_text(encoding="utf-8")
        assert "Left out: " in page and escape(AWKWARD) in page and "<i>" not in page
    assert set(read(folder, "imepp-claims").Verdict) == {"cannot be tested on this data"}
    assert not (folder / "imepp-table1.tsv").exists() and (folder / "imepp-mine.tsv").exists()


def test_a_failed_run_changes_nothing(built, bare):
    before = contents(built)
    with pytest.raises(essrepro.InputError, match="Unknown dataset of this report 'worm'"):
        reproduce(["imepp", "ih"], [str(bare)], built, {"time_course": "worm"})  # only ih fails
    assert contents(built) == before


def test_a_page_of_the_users_own_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("my site")
    with pytest.raises(essrepro.InputError, match="not one of essrepro's pages"):
        reproduce(["ih"], ["demo"], tmp_path)
    assert contents(tmp_path) == {"index.html": b"my site"}


def test_plain_papermill_names_a_misspelt_parameter(tmp_path):
    command = [sys.executable, "-m", "papermill", REPORTS / "ih.ipynb", tmp_path / "out.ipynb"]
    run = subprocess.run([*command, "-p", "datset", "demo"], capture_output=True, text=True)
    assert run.returncode and "Unknown parameter 'datset'. Did you mean 'dataset'?" in run.stderr


@pytest.mark.parametrize("report", DEFAULT_REPORTS)
def test_a_report_notebook_holds_no_outputs_and_defines_nothing(report):
    for cell in nbformat.read(REPORTS / f"{report}.ipynb", 4).cells:
        if cell.cell_type == "code":
            assert not cell.outputs and not re.search(r"\b(def|class|lambda) ", cell.source)


def test_the_published_counts_stand_beside_ours(yeast):
    dip = yeast("yeast-dip")
    scores = {"dc": scored(dip, "dc"), "fusion": scored(dip, "pec")}  # a poor stand-in for ours
    results = [Standings(dip, scores, pd.DataFrame(), [])]
    best = margins.against_published(results).loc["best published"]
    assert best.tolist() == [50, 212, 364, 488, 580, 668]
    assert "fusion falls short by 11 in the top 51" in margins.published_summary(results)[1]
    counts = margins.published_counts(results).dropna()
    assert len(counts) == 6 and (counts.ours == counts.published).all()
    assert margins.recounted(results).Ours[["dc", "SON"]].tolist() == ["the same", "not run"]


def test_verdicts_on_the_real_data(yeast):
    imepp = imepp_verdicts(yeast("yeast-biogrid")).set_index("Claim").Verdict
    assert imepp["iMEPP beats all nine rivals in the top 100 to 600."] == HOLDS
    assert imepp["At most cuts the best λ is 0.2."] == FAILS
    ih = ih_verdicts(yeast("yeast-dip")).set_index("Claim").Verdict
    assert ih["IH finds the most essential proteins."] == FAILS
