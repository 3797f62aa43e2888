"""Expression, GO, orthologs, labels and scores are read, and matched to the right proteins."""

import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from essrepro import InputError, read
from essrepro.dataset.identifiers import aligned
from essrepro.files.go import read_ontology
from essrepro.files.scores import read_scores
from essrepro.files.sources import from_text

NETWORK = nx.path_graph(["ACT1", "COF1", "MYO2"])
PROFILES = [[1.5, 2], [np.nan, 1200.25], [np.nan, np.nan]]
OBO = """format-version: 1.2
[Term]
id: GO:0000001
name: β-oxidation
namespace: biological_process

[Term]
id: GO:0000002
alt_id: GO:0000009
namespace: biological_process
is_a: GO:0000001 {source="x"} ! β-oxidation
relationship: has_part GO:0000001

[Term]
id: GO:0000003
namespace: molecular_function
relationship: part_of GO:0000001

[Term]
id: GO:0000004
namespace: biological_process
is_obsolete: true

[Typedef]
id: part_of
is_a: overlaps
"""


def gaf(symbol, term, evidence="IDA", qualifier="", synonyms="", accession=None, fields=17):
    accession = f"id-{symbol}" if accession is None else accession
    row = ["DB", accession, symbol, qualifier, f"GO:000000{term}", "PMID:1", evidence, "", "P"]
    row += ['5" end', synonyms, "protein", "taxon:1", "20200101", "DB", "", ""]
    return "\t".join(row[:fields]) + "\n"


def annotated(text, network=NETWORK, **parts):
    data = read(network, ontology=from_text(OBO), annotations=from_text(text), **parts)
    found = data.annotations
    terms = [int(term[3:]) for term in found.ontology.terms.index[found.term]]
    return list(zip(data.names[found.protein], terms, found.phenotype, strict=True)), data


@pytest.mark.parametrize(
    "text",
    [
        "ACT1\t1.5\t2\nCOF1\t\t1200.25\n",
        "gene,0,10\nACT1,1.5,2\nCOF1,NA,1200.25\nACT1,0,1\n",
        "Time course;;\n;;\nGen;a;b\nACT1;1,5;2\n;;\nCOF1;;1200,25\n",
        '"a" "b"\n"ACT1" 1.5 2\n"COF1" NA 1200.25\n',
        ",gene,a,b\n0,ACT1,1.5,2\n1,COF1,,1200.25\n",
        '"gene"\t"a"\t"b"\n"ACT1"\t"1.5"\t"2"\n"COF1"\t""\t"1200.25"\n',
        "#1.2\n2\t2\nName\tDescription\ta\tb\nACT1\tactin\t1.5\t2\nCOF1\tcofilin\t\t1200.25\n",
        "Entrez ID,Symbol,Length,a,b\n60,ACT1,900,1.5,2\n1072,COF1,400,null,1200.25\n",
    ],
)
def test_expression_layouts(text):
    assert_array_equal(read(NETWORK, expression=from_text(text)).expression, PROFILES)


def test_expression_from_python():
    table = pd.DataFrame(PROFILES[:2], index=["ACT1", "COF1"])
    for expression in (table, table.reset_index(), table.rename(columns=str)):
        assert_array_equal(read(NETWORK, expression=expression).expression, PROFILES)
    noise = pd.DataFrame(np.random.default_rng(0).random((3, 40)) / 100, index=list(NETWORK))
    np.testing.assert_allclose(read(NETWORK, expression=noise).expression, noise, rtol=1e-11)
    numbered = read([(10, 20)], expression=table.set_axis([20, 10]))
    assert_array_equal(numbered.expression, PROFILES[1::-1])


@pytest.mark.parametrize(
    ("part", "text", "cause"),
    [
        ("expression", "gene,a,b\nACT1,1,2\nCOF1,low,3\nMYO2,1,1\n", "line 3: 'low' in a"),
        ("expression", "gene,a,b,c\nACT1,1 mg,2,1\nCOF1,2 mg,3,1\n", "line 2: '1 mg'"),
        ("expression", "gene,a,b\nACT1,1,-inf\nCOF1,2,3\n", "line 2: '-inf'"),
        ("expression", "gene,a,b\nACT1,1,2\nCOF1,1,5,3\n", "line 3.*more cells"),
        ("expression", "gene,a,b\nACT1,1,2\nCOF1,1,5\nMYO2,1", "cut short"),
        ("expression", "ACT1\tCOF1\nCOF1\tMYO2\n", "0 columns of numbers"),
        ("expression", "gene,tissue,a,b\n" + "ACT1,liver,1,2\n" * 4, "many rows"),
        ("expression", "!Series_title\tx\n", "no table and may be incomplete"),
        ("expression", "!series_matrix_table_begin\nID_REF\ta\nx\t1\n", "incomplete"),
        ("expression", "TP53,1,2\nMDM2,3,4\n", "0 of 3 matched.*ACT1.*TP53.*\n.*--aliases"),
        ("orthologs", "1\tACT1\t1\t90\n2\tCOF1\t0\t5\n", "several columns"),
        ("orthologs", "gene,essential\nACT1,1\nCOF1,0\n", "no count"),
        ("orthologs", "ACT1,-1\n", "negative"),
        ("orthologs", "Orthogroup\ta\tb\nOG1\tACT1\tACT1\n", "fit both a and b"),
        ("essential", "ACT1,1\nCOF1,0\n", "not a list"),
        ("essential", "gene\teffect\nACT1\t-1.2\nCOF1\t0.1\n", "not a list"),
        ("essential", "TP53\n", "0 of 3 matched"),
        ("essential", OBO, "--ontology"),
        ("expression", "gene,a,b\nACT1,1\nCOF1,2,3\n", "line 2.*shorter"),
        ("aliases", "TP53,p53\n", "0 of 3 matched"),
        ("aliases", "ACT1\nCOF1\n", "one column"),
    ],
)
def test_bad_parts(part, text, cause):
    with pytest.raises(InputError, match=f"bad.txt.*{cause}"):
        read(NETWORK, **{part: from_text(text, "bad.txt")})


def test_ontology():
    go = read_ontology(from_text(OBO.replace("\n", "\r\n")))
    assert go.terms.aspect.tolist() == ["process", "process", "function"]
    assert (go.child.tolist(), go.parent.tolist(), go.part_of.tolist()) == ([1], [0], [False])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OBO.replace("name: β", "is_a: GO:0000002\nname: β"), "cycle"),
        (OBO.replace("is_a: GO:0000001", "is_a: GO:0000007").split("[Typedef]")[0], "cut short"),
        ("ACT1\tCOF1\n", r"no \[Term\]"),
    ],
)
def test_bad_ontology(text, cause):
    with pytest.raises(InputError, match=cause):
        read_ontology(from_text(text))


def test_a_greek_letter_under_an_ascii_locale(tmp_path):
    (path := tmp_path / "go.obo").write_bytes(OBO.encode())
    code = "import sys, essrepro.files.go as go; print(ascii(go.read_ontology(sys.argv[1]).terms))"
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert rb"\u03b2-oxid" in subprocess.check_output(
        [sys.executable, "-c", code, path], env=locale
    )


def test_gaf_rows():
    text = gaf("ACT1", 1, "IMP", fields=16) + gaf("ACT1", 3, qualifier="NOT|enables")
    text += gaf("COF1", 1, accession="") + gaf("COF1", 3, "ND", fields=15) + gaf("COF1", 4)
    text += gaf("MYO2", 9, "IGI") + gaf("MYO2", 2, accession="other") + gaf("MYO2", 8)
    pairs, data = annotated(text)
    assert pairs == [("ACT1", 1, True), ("MYO2", 2, False)]
    assert "2 rows with a term that is obsolete" in data.notes[1]
    assert "1 row with no identifier" in data.notes[1]
    with pytest.raises(InputError, match="cut short"):
        annotated(text + gaf("ACT1", 2)[:-30])


def test_gaf_synonyms_must_be_unique_and_unclaimed():
    text = gaf("ACT1", 1, synonyms="MYO2") + gaf("X", 2, synonyms="ACT1|COF1")
    assert annotated(text)[0] == [("ACT1", 1, False), ("COF1", 2, False)]
    assert annotated(text + gaf("Y", 3, synonyms="COF1"))[0] == [("ACT1", 1, False)]


def test_names_in_the_gaf_serve_the_other_files():
    text = gaf("ACT1", 1, synonyms="YFL039C")
    _, data = annotated(text, [("YFL039C", "YOR326W")], essential=["ACT1"])
    assert data.essential.tolist() == [True, False] and data.genes.tolist() == ["ACT1", ""]


@pytest.mark.parametrize(
    "text",
    [
        "ACT1\tGO:0000001\nACT1\tGO:0000002\n",
        "evidence,go_id,gene\nIDA,GO:0000001,ACT1\nIEA,GO:0000002,ACT1\n",
        "GO:0000001,ACT1\nGO:0000002,ACT1\n",
        "Entry\tGene Ontology (GO)\nACT1\tone [GO:0000001]; two [GO:0000002]\n",
        "#tax_id\tGeneID\tGO_ID\tQualifier\n1\tACT1\tGO:0000001\t-\n1\tACT1\tGO:0000002\t-\n"
        "1\tCOF1\tGO:0000002\tNOT enables\n",
    ],
)
def test_gene_term_tables(text):
    assert annotated(text)[0] == [("ACT1", 1, False), ("ACT1", 2, False)]


def test_annotations_need_their_ontology():
    with pytest.raises(InputError, match="--ontology"):
        read(NETWORK, annotations=from_text(gaf("ACT1", 1)))


def test_orthologs(tmp_path):
    groups = "Orthogroup\tworm\tyeast\tfly\nOG1\ta, b\tACT1, COF1\tc\nOG2\t\tMYO2\td\n"
    assert read(NETWORK, orthologs=from_text(groups)).orthologs.tolist() == [2, 2, 1]
    for other, genes in {"worm": ["ACT1", "COF1"], "fly": ["ACT1"]}.items():
        rows = [f"1\t90\tyeast\t1.0\t{gene}\t100%\n" for gene in genes] + [
            f"1\t90\t{other}\t1\tx\n"
        ]
        (tmp_path / f"sqltable.{other}").write_text("".join(rows))
    assert_array_equal(read(NETWORK, orthologs=tmp_path).orthologs, [2, 1, np.nan])
    assert_array_equal(
        read(NETWORK, orthologs=pd.Series({"COF1": 4})).orthologs, [np.nan, 4, np.nan]
    )


@pytest.mark.parametrize(
    "essential",
    [
        ["ACT1", "MYO2"],
        {"ACT1", "MYO2", "TUB1"},
        pd.Series(["ACT1", "MYO2"], index=[4, 9]),
        pd.Series({"ACT1": True, "COF1": False, "MYO2": True}),
        from_text("Essential genes, from our screen\n\nact1\nMYO2 \nTUB1\n"),
        from_text("ACT1, MYO2"),
        from_text("GENE\tHGNC_ID\nACT1\tHGNC:1\nMYO2\tHGNC:2\n"),
    ],
)
def test_labels(essential):
    assert read(NETWORK, essential=essential).essential.tolist() == [True, False, True]


def test_tested_proteins():
    data = read(NETWORK, essential=["ACT1"], nonessential=["MYO2"])
    assert data.tested.tolist() == [True, False, True]
    data = read([("dl", "A")], essential=["Dl", "A"], nonessential=["dl"])
    assert list(data.names[data.essential]) == ["A"]


def test_a_change_of_case_is_reported():
    assert "letter case" in read([("Actb", "Cfl1")], essential=["ACTB"]).notes[1]


def test_an_ambiguous_alias_is_not_used():
    aliases = [("ACT1", "x"), ("COF1", "x"), ("MYO2", "y"), ("MYO2", "ACT1")]
    data = read(NETWORK, aliases=aliases, orthologs={"x": 1, "y": 2})
    assert_array_equal(data.orthologs, [np.nan, np.nan, 2])


def test_probes_reach_string_identifiers_through_two_tables():
    network = [("9606.ENSP1", "9606.ENSP2")]
    expression = from_text("ID_REF\ta\tb\n1\t1\t2\n2\t5\t6\n3\t9\t9\n")
    with pytest.raises(InputError, match="0 of 2 matched"):
        read(network, expression=expression)
    info = from_text("#string_protein_id\tpreferred_name\n9606.ENSP1\tTP53\n9606.ENSP2\tMDM2\n")
    table = "ID\tGene Symbol\n1\tTP53\n2\tTP53\n3\tMDM2 /// TP53\n"
    platform = from_text(f"!platform_table_begin\n{table}!platform_table_end\n")
    data = read(network, expression=expression, aliases=[platform, info])
    assert_array_equal(data.expression, [[5, 6], [np.nan, np.nan]])


def test_isoforms_share_their_genes_data():
    data = read(
        [("P04637", "P04637-2"), ("P04637", "Q00987-11")], orthologs={"P04637": 3, "Q00987": 1}
    )
    assert data.orthologs.tolist() == [3, 3, 1]


def test_scores():
    data = read(NETWORK, aliases=[("ACT1", "YFL039C")])
    scores = pd.Series({"YFL039C": 0.25, "myo2": -1.0})
    for form in (scores, scores.to_frame("mine"), scores.reset_index(), from_text(scores.to_csv())):
        assert_array_equal(aligned(read_scores(form), data, "mine"), [0.25, np.nan, -1])
    with pytest.raises(InputError, match="two different scores"):
        read_scores(from_text("ACT1,1\nACT1,2\n"))


CELLS = ["ACT1", "COF1", "gene", "source", "1", "0.5", "1,5", "", "-", '"', "#", "pp", "GO:0000001"]
JUNK = st.builds(
    lambda rows, separator: "\n".join(separator.join(row) for row in rows),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5),
    st.sampled_from("\t,; "),
)


@pytest.mark.parametrize(
    "part", ["network", "expression", "annotations", "orthologs", "essential", "aliases"]
)
@settings(max_examples=100)
@given(text=JUNK)
def test_any_table_is_read_or_refused_clearly(part, text):
    ontology = from_text(OBO) if part == "annotations" else None
    try:
        data = read(**{"network": NETWORK, part: from_text(text)}, ontology=ontology)
    except InputError as error:
        assert "example" in str(error)
    else:
        assert len(data.names) > 1
