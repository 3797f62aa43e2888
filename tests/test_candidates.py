"""`essrepro report`, and its page in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from essrepro.interface.cli import run

NAMES = ["<script>document.title='broken'</script>", "<b>bold</b>", "$x^$", "=1+1", "007", "A&B"]
USE_THE_PAGE = """<script>
const box = document.getElementById("candidates"), search = box.querySelector("input");
const shown = (column) =>
  [...box.querySelectorAll("tbody tr:not([hidden])")].map((row) => row.cells[column].textContent);
const seen = {title: document.title, names: shown(1)};
box.querySelector("th").click();
box.querySelector("th").click();
seen.falling = shown(0);
search.value = "a&b";
search.dispatchEvent(new Event("input"));
seen.found = shown(1);
document.body.textContent = JSON.stringify(seen);
</script>"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("candidates")
    edges = [(name, f"P{i}") for k, name in enumerate(NAMES) for i in range(k + 1)]
    (folder / "edges.tsv").write_text(
        "".join(f"{a}\t{b}\n" for a, b in [("node1", "node2"), *edges])
    )
    assert run(["report", str(folder / "edges.tsv"), "-o", str(folder / "page.html")]) == 0
    return folder / "page.html"


def test_a_bare_network_gives_a_self_contained_page(page):
    text = page.read_text(encoding="utf-8")
    assert all(f">{html.escape(name)}<" in text for name in NAMES)
    assert "without GO annotations" in text and "--essential" in text
    assert not re.search(r'(src|href)="(?!data:)', text) and str(page.parent) not in text


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_table_sorts_and_searches_and_names_stay_text(page, tmp_path):
    used = tmp_path / "used.html"
    used.write_text(page.read_text(encoding="utf-8") + USE_THE_PAGE, encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    line = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", used.as_uri()]
    dom = subprocess.run(line, capture_output=True, text=True, check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(\{.*\})", dom)[1]))
    assert seen["title"] == "Candidates for essential proteins" and set(NAMES) < set(seen["names"])
    assert seen["falling"] == [str(rank) for rank in range(12, 0, -1)]
    assert "A&B" in seen["found"] and len(seen["found"]) < 12


def test_with_labels_it_gives_the_accuracy_and_the_unlisted_candidates(tmp_path):
    assert run(["report", "--dataset", "demo", "-o", str(tmp_path / "page.html")]) == 0
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    unlisted = text.partition("Not yet known to be essential")[2].partition("</table>")[0]
    assert "is simulated" in text and "95% interval" in text
    assert unlisted.count(">unlisted<") == 15 and ">essential<" not in unlisted


def test_a_failed_report_leaves_the_old_page(page, capsys):
    before = page.read_bytes()
    assert run(["report", "absent.tsv", "-o", str(page)]) == 1
    assert "absent.tsv" in capsys.readouterr().err and page.read_bytes() == before
