"""Data flows one way: no layer imports a later one."""

import ast
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
LAYERS = [
    "core",
    "files",
    "dataset",
    "evidence",
    "methods",
    "evaluation",
    "plots",
    "findings",
    "interface",
]


def imported_layers(module):
    """The layers that a module imports, inside functions too. The top package is the last."""
    for node in ast.walk(ast.parse(module.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = ["essrepro", module.parent.name][: 3 - node.level] if node.level else []
            names = [".".join(filter(None, [*start, node.module, a.name])) for a in node.names]
        else:
            continue
        for package, _, rest in (name.partition(".") for name in names):
            if package == "essrepro" and not rest.startswith("_paths"):
                layer = rest.partition(".")[0]
                yield layer if layer in LAYERS else LAYERS[-1]


def test_no_layer_imports_a_later_one():
    modules = sorted((ROOT / "essrepro").glob("*/*.py"))
    assert {module.parent.name for module in modules} == set(LAYERS)
    for module in modules:
        allowed = LAYERS[: LAYERS.index(module.parent.name) + 1]
        assert set(imported_layers(module)) <= set(allowed), module
    assert "evidence" in imported_layers(ROOT / "essrepro/methods/imepp.py")


def test_report_notebooks_define_no_logic():
    for report in (ROOT / "nbs/reports").glob("*.ipynb"):
        cells = [c.source for c in nbformat.read(report, 4).cells if c.cell_type == "code"]
        nodes = ast.walk(ast.parse("\n".join(cells)))
        assert not any(isinstance(n, ast.FunctionDef | ast.ClassDef) for n in nodes), report.name
