"""Real downloads give the answers that were worked out for them independently."""

import numpy as np
import pandas as pd
import pytest

from essrepro import InputError, read
from essrepro.files.expression import read_expression
from essrepro.files.go import read_annotations, read_ontology
from essrepro.files.lists import read_aliases, read_list
from essrepro.files.orthologs import read_orthologs


@pytest.fixture
def sample(shared):
    def find(pattern):
        (path,) = (shared / "formats").glob(pattern)
        return path

    return find


def chain(names):
    names = list(names)
    return pd.DataFrame({"source": names[:-1], "target": names[1:]})


@pytest.mark.parametrize(
    ("pattern", "options", "proteins", "edges"),
    [
        ("biogrid_tab2/*.txt", {}, 14, 13),
        ("biogrid_tab2/*.zip", {}, 14, 13),
        ("biogrid_tab3/*", {"taxon": 559292}, 8, 4),
        ("mitab_dip/*", {}, 548, 856),
        ("mitab_intact/intact*", {"taxon": 7227}, 116, 59),
        ("mitab_intact/196*", {}, 4, 3),
        ("mitab_intact/*Negative*", {}, 2, 1),
        ("string_links/*", {}, 355, 951),
        ("string_links/*", {"min_score": 0.7}, 187, 285),
        ("string_links/*", {"min_score": 0}, 505, 3750),
        ("string_web/*interactions1*", {}, 24, 48),
        ("string_web/*short*", {}, 24, 48),
        ("string_web/*interactions1*", {"min_score": 0.7}, 20, 22),
        ("string_web/*short*", {"min_score": 0.7}, 20, 22),
        ("sif/gal*", {}, 274, 251),
        ("sif/multi*", {}, 28, 29),
        ("graphml/*", {}, 41, 118),
        ("cytoscape_csv/*", {}, 89, 137),
    ],
)
def test_network(sample, pattern, options, proteins, edges):
    network = read(sample(pattern), **options).network
    assert (len(network), len(network.source)) == (proteins, edges)


def test_only_protein_dna_lines(sample):
    with pytest.raises(InputError, match=r"only \d+ protein–DNA rows"):
        read(sample("sif/typical.sif"))


def test_biogrid_mitab_drops_genetic_rows_and_carries_names(sample):
    data = read(sample("mitab_biogrid/*"))
    assert "26 genetic rows" in data.notes[0] and "--taxon 511145" in data.notes[0]
    assert read(sample("mitab_biogrid/*"), essential=[data.genes.iloc[0]]).essential[0]


def test_biogrid_symbols_match_systematic_names(sample):
    data = read(sample("biogrid_tab2/*.txt"), essential=["YBR160W", "YNL126W"])
    assert list(data.names[data.essential]) == ["CDC28", "SPC98"]


def test_string_with_several_organisms(sample):
    data = read(sample("string_links_detailed/*multitaxon*"), min_score=0, taxon=10116)
    assert all(name.startswith("10116.") for name in data.names)


@pytest.mark.parametrize("aliases", ["3750*info*", "3750*aliases*"])
def test_string_names(sample, aliases):
    network = chain(["3750.A0A067XNN6", "3750.A0A076JU24"])
    data = read(network, aliases=sample(f"string_info/{aliases}"), essential=["IAA24"])
    assert data.essential.tolist() == [True, False] and data.genes.iloc[0] == "IAA24"


def test_series_matrices(sample):
    assert read_expression(sample("geo_series_matrix/GSE3431*")).values.shape == (641, 36)
    values = read_expression(sample("geo_series_matrix/GSE51280*")).values
    assert values.shape == (123, 24) and np.isnan(values).any(axis=1).sum() == 14
    with pytest.raises(InputError, match=r"no rows.*supplementary"):
        read_expression(sample("geo_series_matrix/GSE99709*"))


def test_series_with_its_platform(sample):
    series, platform = sample("geo_series_matrix/GSE51280*"), sample("geo_platform/GSE51280*")
    gene = {pair.name: pair.alias for pair in read_aliases(platform).pairs}["20"]
    data = read(chain([gene, "20"]), expression=series, aliases=platform)
    assert np.isnan(data.expression[data.names.get_loc("20")]).all()
    assert data.expression[data.names.get_loc(gene), 0] == pytest.approx(-3.879630853)


def test_platform_annotation(sample):
    pairs = read_aliases(sample("geo_platform/GPL97.annot")).pairs
    assert len({pair.name for pair in pairs}) == 591 - 39 - 24
    assert {"PRPF8", "10594"} == {pair.alias for pair in pairs if pair.name == "200000_s_at"}


def test_gaf(sample):
    rows = read_annotations(sample("gaf/sars*")).rows
    assert rows.gene.nunique() == 41
    assert len(rows[["gene", "term"]].drop_duplicates()) == 771 - 2  # two have the evidence ND
    names = read_annotations(sample("gaf/*sgd*")).aliases
    assert ("GPC1", "YGR149W", "synonym") in names


def test_obo_agrees_with_a_plain_count(sample):
    text = sample("obo/*").read_text(encoding="utf-8").split("[Typedef]")[0]
    terms = read_ontology(sample("obo/*")).terms
    assert len(terms) == text.count("[Term]") - text.count("is_obsolete: true")
    assert terms.loc["GO:0005634"].tolist() == ["nucleus", "component"]


def test_inparanoid(sample):
    human, worm = (
        read_orthologs(sample(f"inparanoid/{name}*")).counts["559292.fa"] for name in "hc"
    )
    assert (len(human), len(worm)) == (2274, 1992)
    data = read(chain(human.index.union(worm.index)), orthologs=sample("inparanoid"))
    assert data.orthologs.sum() == 2274 + 1992 and data.orthologs.max() == 2


def test_orthogroups(sample):
    counts = read_orthologs(sample("orthofinder/*")).counts
    assert len(counts) == 7
    for own in counts.values():
        data = read(chain(own.index), orthologs=sample("orthofinder/*"))
        assert data.orthologs.tolist() == own[data.names].tolist()


def test_lists(sample):
    assert len(read_list(sample("essential_depmap/*"), "essential").names) == 1526
    assert len(read_list(sample("essential_other/*"), "essential").names) == 1186
    for network in (["AAMP", "ALB"], ["14", "213"]):
        data = read(chain(network), essential=sample("essential_depmap/*"))
        assert data.essential.tolist() == [True, False]


@pytest.mark.parametrize("pattern", ["essential_ogee/*", "essential_deg/*"])
def test_tables_of_labels_are_refused(sample, pattern):
    with pytest.raises(InputError, match="Extract"):
        read_list(sample(pattern), "essential")


@pytest.mark.parametrize(
    ("name", "proteins", "edges", "essential"),
    [("yeast-dip", 5093, 24743, 1167), ("yeast-biogrid", 5640, 59748, 1200)],
)
def test_catalogue(yeast, name, proteins, edges, essential):
    data = yeast(name)
    assert (len(data.names), len(data.network.source)) == (proteins, edges)
    assert data.essential.sum() == essential
    assert np.nanmax(data.orthologs) == 99  # the count, not the label beside it
    assert data.genes["YFL039C"] == "ACT1" and data.time_course and not data.simulated


def test_the_catalogues_ortholog_table_is_never_guessed_at(real_data):
    with pytest.raises(InputError, match="several columns"):
        read_orthologs(real_data / "yeast-inparanoid.txt")
