"""The examples in the README and docs run, and their links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from essrepro._paths import DATA
from essrepro.interface.cli import run
from essrepro.methods.registry import registry

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def beside_the_demo_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA / "demo", tmp_path / "work"))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples(page, beside_the_demo_files):
    code = "\n".join(blocks(page, "python"))
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").replace("yeast-dip", "demo")
    words = [shlex.split(line, comments=True) for line in lines.splitlines()]
    ours = [line[1:] for line in words if line and Path(line[0]).name == "essrepro"]
    return [line for line in ours if line[0] != "reproduce"]  # test_reports.py runs those


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda p: p.name)
def test_command_examples(page, beside_the_demo_files):
    for arguments in commands(page):
        assert run(arguments) == 0, arguments


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_every_method_and_parameter_is_documented():
    rows = (ROOT / "docs/methods.md").read_text(encoding="utf-8").splitlines()
    for name, method in registry().items():
        (row,) = [row for row in rows if row.startswith("| [") and f"`{name}`" in row.split("]")[0]]
        assert all(parameter in row for parameter in method.parameters), name
