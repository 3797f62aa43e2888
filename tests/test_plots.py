"""The charts draw the evaluation's own figures, in one look for each method."""

import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import essrepro
from essrepro.findings import ih_study, imepp_study
from essrepro.plots import charts
from essrepro.plots.style import styles

METHODS = ["imepp", "ion", "dc"]
AWKWARD = ["_mine", r"$\cost$ of a_b", "<b>"]
CURVES = [charts.jackknife_curves, charts.roc_curves, charts.precision_curves]


def new_axes():
    return Figure().subplots()


def words(ax):
    """The legend's and the rows' texts, after drawing them: a bad formula would fail."""
    ax.figure.savefig(io.BytesIO(), format="png")
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    return {text.get_text().replace(r"\$", "$") for text in [*legend, *ax.get_yticklabels()]}


@pytest.fixture(scope="module")
def own(demo):
    rng = np.random.default_rng(0)
    return {name: pd.Series(rng.random(len(demo.names)), demo.names) for name in AWKWARD}


@pytest.fixture(scope="module")
def scores(demo, own):
    return essrepro.score(demo, METHODS).assign(**{k: v.to_numpy() for k, v in own.items()})


@pytest.fixture(scope="module")
def table(demo, own):
    return essrepro.compare(demo, METHODS, scores=own, top=[50, 100])


@pytest.mark.parametrize("chart", [*CURVES, charts.overlap])
def test_charts_of_scores_return_their_axes_and_keep_names_as_text(chart, demo, scores):
    ax = new_axes()
    assert chart(demo, scores, ax=ax) is ax
    assert words(ax) >= {*METHODS, *AWKWARD}


@pytest.mark.parametrize("chart", [charts.top_bars, charts.intervals])
def test_charts_of_a_comparison_return_their_axes_and_keep_names_as_text(chart, table):
    ax = new_axes()
    assert chart(table, ax=ax) is ax
    assert words(ax) >= {*METHODS, *AWKWARD}


def test_a_method_has_one_colour_whatever_the_chart_and_the_company(demo, scores, table):
    bars = charts.top_bars(table, ax=new_axes()).containers
    for name, group in zip(table.method, bars, strict=True):
        for chart in CURVES:
            alone = chart(demo, scores[["protein", name]], ax=new_axes()).lines[0]
            assert to_hex(alone.get_color()) == to_hex(group[0].get_facecolor())


@pytest.mark.parametrize("names", [["imepp", *imepp_study.RIVALS], ["ih", *ih_study.RIVALS]])
def test_the_methods_of_a_papers_figure_differ_in_colour(names):
    assert len({look.colour for look in styles(names).values()}) == len(names)


def test_scores_are_matched_by_name_not_by_row(demo, scores, table):
    line = charts.jackknife_curves(demo, scores.sample(frac=1, random_state=0), ax=new_axes())
    assert [curve.get_ydata()[99] for curve in line.lines[:6]] == table.top100.tolist()


def test_mistakes_are_named(demo, scores, table):
    with pytest.raises(essrepro.InputError, match="top70"):
        charts.top_bars(table, [70], new_axes())
    with pytest.raises(essrepro.InputError, match="--essential"):
        charts.roc_curves(essrepro.Dataset(demo.network), scores, new_axes())
    with pytest.raises(essrepro.InputError, match="not this dataset's"):
        charts.overlap(demo, {"short": np.ones(5)}, ax=new_axes())
