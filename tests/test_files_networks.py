"""A network reads back the same from every format, and bad files get a clear error."""

import gzip
import io
import zipfile

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from essrepro import InputError, read
from essrepro.files import interactions, sources
from essrepro.files.sources import from_text

AWKWARD = [
    "007",
    "1e5",
    "NA",
    "nan",
    "None",
    "TRUE",
    "dl",
    "Dl",
    "ID1",
    "IDS",
    "SRC",
    "MEF2A-β",
    "=1+1",
]
NAMES = st.sampled_from(AWKWARD) | st.from_regex(r"Y[A-P][LR][0-9]{3}[WC]", fullmatch=True)
PAIRS = st.lists(st.tuples(NAMES, NAMES), max_size=12).map(
    lambda pairs: [("ACT1", "MYO2"), ("MYO2", "COF1"), *pairs, *[("ACT1", "COF1")] * len(pairs)]
)
BIOGRID = ["#BioGRID Interaction ID"]
for stem in ("Entrez Gene", "BioGRID ID", "Systematic Name", "Official Symbol", "Synonyms"):
    BIOGRID += [f"{stem} Interactor A", f"{stem} Interactor B"]
BIOGRID += ["Experimental System", "Experimental System Type", "Author", "Publication Source"]
BIOGRID += ["Organism ID Interactor A", "Organism ID Interactor B", *["Other"] * 7]


def edges(data):
    return {frozenset(edge) for edge in data.network.to_networkx().edges}


def lines(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


def biogrid(a, b, kind="physical", taxon="9606", loci=("-", "-")):
    return [*"1----", *loci, a, b, *"--", "PCA", kind, '"Ho', "-", taxon, taxon, *"-" * 7]


def mitab(a, b, kind="MI:0915", molecule="MI:0326", negative="false", score="-"):
    row = [f"uniprotkb:{a}", f'uniprotkb:"{b}"', *"-" * 40]
    row[9:12] = ["taxid:9606(human)|taxid:9606(Homo sapiens)"] * 2 + [f'psi-mi:"{kind}"(x)']
    row[14], row[20], row[21], row[35] = score, "psi-mi:MI:0326", f"psi-mi:{molecule}", negative
    return row


def graphml(pairs):
    graph = nx.convert_node_labels_to_integers(nx.Graph(pairs), label_attribute="name")
    return "\n".join(nx.generate_graphml(graph))


FORMATS = {
    "tabs": lines,
    "spaces": lambda pairs: lines(pairs, "  "),
    "commas": lambda pairs: lines([("Protein A", "Protein B"), *pairs], ","),
    "semicolons": lambda pairs: lines([("x", "y", "w"), *[(*p, "0,5") for p in pairs]], ";"),
    "comment header": lambda pairs: lines([("# left", "right"), *pairs]),
    "R": lambda pairs: lines(
        [('"from"', '"to"'), *[(f'"{i}"', f'"{a}"', f'"{b}"') for i, (a, b) in enumerate(pairs)]],
        " ",
    ),
    "pandas": lambda pairs: pd.DataFrame(pairs, columns=["bait", "prey"]).to_csv(),
    "networkx": lambda pairs: "\n".join(nx.generate_edgelist(nx.Graph(pairs))),
    "sif": lambda pairs: lines([("Z",), *[(a, "pp", b) for a, b in pairs], ("X", "pd", "Y")], " "),
    "cytoscape": lambda pairs: lines([("name",), *[(f'"{a} (pp) {b}"',) for a, b in pairs]]),
    "string": lambda pairs: lines(
        [("protein1", "protein2", "combined_score"), ("X", "Y", "399")]
        + [(*pair, "400") for pair in pairs],
        " ",
    ),
    "biogrid": lambda pairs: lines(
        [BIOGRID, biogrid("X", "Y", "genetic"), biogrid("X", "Y", taxon="10090")]
        + [biogrid(*pair) for pair in pairs]
    ),
    "biogrid without a header": lambda pairs: lines(
        [biogrid("X", "Y", "genetic"), *[biogrid(*pair) for pair in pairs]]
    ),
    "mitab": lambda pairs: lines(
        [
            mitab("X", "Y", "MI:0799"),
            mitab("X", "Y", negative="true"),
            mitab("X", "Y", molecule="MI:0328"),
            *[mitab(*pair) for pair in pairs],
        ]
    ),
    "graphml": graphml,
}


@pytest.mark.parametrize("form", FORMATS)
@given(pairs=PAIRS)
def test_every_format_reads_back(form, pairs):
    expected = {frozenset(pair) for pair in pairs if pair[0] != pair[1]}
    assert edges(read(from_text(FORMATS[form](pairs)))) == expected


@given(pairs=PAIRS)
def test_python_objects_read_back(pairs):
    expected = {frozenset(pair) for pair in pairs if pair[0] != pair[1]}
    for network in (pairs, nx.MultiDiGraph(pairs), pd.DataFrame(pairs, columns=["p", "q"])):
        assert edges(read(network)) == expected


def zipped(*contents):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
        for number, content in enumerate(contents):
            files.writestr(f"{number}.txt", content)
    return archive.getvalue()


CLEAN = "source,target,score\nA,B,0.5\nB,C,1.5\nC,D,2\n"
PATH = {frozenset(pair) for pair in ("AB", "BC", "CD")}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\nB", "\n\n,,\n  \nB") + ",,\n\n",
        "My screen, second try\n\n" + CLEAN,
        "Exported:,Monday\nBy:,me\n\n" + CLEAN,
        "sep=,\n" + CLEAN,
        CLEAN + CLEAN,
        '"A"\t"B"\n"B"\t"C"\n# a remark\n"C"\t"D"',
        "score,target,source\n1,A,B\n1,B,C\n1,C,D\n",
        "id,gene1,gene2,type\n1,A,B,pp\n2,B,C,pp\n3,C,D,pp\n4,A,D,genetic\n",
        "A activates B\nB inhibits C\nC activates D\n",
        "A\tB\tphysical\nB\tC\tphysical\nA\tC\tgenetic\nC\tD\tphysical\n",
        "Yeast network\n\nA B\nB C\nC D\n",
        ",0,1\n0,A,B\n1,B,C\n2,C,D\n",
        "node1,node2,combined_score\nA,B,0.5\nB,C,0.6\nC,D,0.7\nTotal,,1.8\n",
        "A B 0,5\nB C 1,5\nC D 2,5\n",
        gzip.compress(CLEAN.encode()),
        zipped(CLEAN),
    ],
)
def test_untidy_files(tmp_path, content):
    (path := tmp_path / "edges").write_bytes(content.encode() if type(content) is str else content)
    assert edges(read(path)) == PATH


def test_workbook(tmp_path):
    table = pd.read_csv(io.StringIO(CLEAN))
    table.to_excel(path := tmp_path / "edges.xlsx", startrow=2, startcol=1, index=False)
    assert edges(read(path)) == PATH
    with pd.ExcelWriter(path) as book:
        table.to_excel(book, sheet_name="old")
        table.to_excel(book, sheet_name="new")
    with pytest.raises(InputError, match=r"several sheets \(old, new\)"):
        read(path)


def test_sif_of_mostly_lone_proteins():
    assert edges(read(from_text("B pp A C\nX\nY\nZ\nD pp C", "lone.sif"))) == PATH


def test_self_interactions_and_duplicates():
    data = read(from_text("A A\nA B\nB C\nB A\n"))
    assert edges(data) == {frozenset("AB"), frozenset("BC")}
    assert data.notes == (
        "example: 3 proteins, 2 interactions. Dropped 1 self-interaction, 1 duplicate.",
    )


@pytest.mark.parametrize(
    "text", ["A B", "1 2", "ID1 ID2\nID2 TCF3", "IDS orfA\nX Y", "node1 node2\nnode2 node3"]
)
def test_a_first_row_of_names_is_an_interaction(text):
    assert len(edges(read(from_text(text)))) == len(text.splitlines())


def test_one_symbol_for_two_genes_is_no_hub():
    rows = [biogrid("PAP1", "X", loci=("AT1", "AT8")), biogrid("PAP1", "Y", loci=("AT2", "AT9"))]
    assert list(read(from_text(lines([BIOGRID, *rows]))).names) == ["AT1", "AT2", "X", "Y"]


def test_scores():
    assert len(edges(read(from_text("A B 0.1\nB C 0.7\n")))) == 2
    assert len(edges(read(from_text("A B 0.1\nB C 0.7\n"), min_score=0.7))) == 1
    assert len(edges(read(from_text("9606.A 9606.B 150\n9606.B 9606.C 700\n")))) == 1
    rows = [mitab("A", "B", score="intact-miscore:0.35"), mitab("B", "C", score="intact-miscore:1")]
    assert len(edges(read(from_text(lines(rows)), min_score=0.5))) == 1
    for text, score, cause in [("A B", 0.5, "no scores"), ("A B 30", 0.5, "no scores from 0 to 1")]:
        with pytest.raises(InputError, match=cause):
            read(from_text(text), min_score=score)
    with pytest.raises(InputError, match=r"700 is 0\.7"):
        read(from_text("A B"), min_score=700)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"source\ttarget\n", "no rows"),
        (b"# only a comment\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("A\tB\n".encode("utf-16"), "UTF-16"),
        ("A\tB\nB\tÉ\n".encode("latin-1"), "line 2.*not UTF-8"),
        (b"<html><body>Not found</body></html>", "web page"),
        (b"404: Not Found", "web page"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (zipped(CLEAN)[:-9], "cut short"),
        (zipped(CLEAN, CLEAN), "holds 2 files"),
        (b"A\tB\t1\nB\tC\t1\nC\tD", "cut short"),
        (graphml(["AB"]).encode()[:-9], "cut short"),
        (b'A,B\n"B,C\nC,D\n', "quote"),
        (b"A\tB\nB C\nC\tD\n", "line 2.*one cell"),
        (b"A B\nIRAK complex E\nC D\n", "line 2.*more words"),
        (b"A B C D\nB C\nC D E\n", "adjacency"),
        (b'*Vertices 2\n1 "A"\n', "Pajek"),
        (b"ACT1\nMYO2\n", "one column"),
        (b"ACT1\t3\nMYO2\t7\n", "numbers in column 2"),
        (b"ACT1\tGO:0005634\n", "--annotations"),
        (b"format-version: 1.2\n", "--ontology"),
        (b"protein1 protein2 combined_score\nA B 900\nB C high\n", "line 3: 'high'"),
        (b"A\tA\n", "only 1 self-interaction"),
    ],
)
def test_bad_files(tmp_path, content, cause):
    (path := tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.txt.*{cause}"):
        read(path)


@pytest.mark.parametrize("network", ["no-such-file", ".", 7, None, [], nx.Graph()])
def test_what_is_no_network(network):
    with pytest.raises(InputError):
        read(network)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
@pytest.mark.parametrize(
    ("module", "limit"),
    [(sources, "MAX_LINES"), (sources, "MAX_BYTES"), (interactions, "MAX_PROTEINS")],
)
def test_limits(tmp_path, monkeypatch, pack, module, limit):
    (path := tmp_path / "big").write_bytes(pack(b"".join(b"A\tB%d\n" % n for n in range(900))))
    monkeypatch.setattr(module, limit, 800)
    with pytest.raises(InputError, match="past the limit"):
        read(path)


def test_a_file_of_many_blocks(monkeypatch):
    rows = [(f"P{n}", f"P{n * 7 % 500}", "900") for n in range(3000)]
    text = lines([("protein1", "protein2", "combined_score"), *rows])
    whole = read(from_text(text))
    monkeypatch.setattr(sources, "_BLOCK", 4000)
    monkeypatch.setattr(sources, "MAX_HELD", 9000)
    assert edges(read(from_text(text))) == edges(whole)
    with pytest.raises(InputError, match="line 3,002: 'x'"):
        read(from_text(text + "A\tB\tx\n"))
