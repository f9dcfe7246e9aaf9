import bz2
import gzip
import lzma
import re

import pytest

from kithly.model.pairs import Pair
from kithly.model.profiles import Profile
from kithly.platform.store.model import model_of
from kithly_cli.importing import connections, edge_list
from kithly_cli.target import Target
from tests.harness.commands import commands_on

EDGES = [("1", "2"), ("2", "3"), ("3", "1")]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "edges.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return edge_list.read(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "1 2\n2 3\n3 1",
        "1\t2\r\n2\t3\r\n3\t1\r\n",
        "\ufeff1,2\n2,3\n3,1\n",
        "1;2\n\n2;3\n;\n3;1\n",
        "1 | 2\n2 | 3\n3 | 1\n",
        '"1","2"\n"2","3"\n"3","1"\n',
        "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t1\n",
        "Who follows whom\nsource,target\n1,2\n2,3\n3,1\n",
        "a,b\n1,2\n2,3\n3,1\n",
        "1,2,0.5,x\n2,3,1,y\n3,1,2,z\n",
        "id,to,from\n7,2,1\n8,3,2\n9,1,3\n",
        "  1   2 \n  2   3\n  3   1\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(read, content):
    assert read(content).edges == EDGES


def test_labels_may_hold_spaces_and_quoted_delimiters(read):
    parsed = read('from,to\nAda L,"Babbage, C"\n"Babbage, C",Ada L\n')

    assert parsed.edges == [("Ada L", "Babbage, C"), ("Babbage, C", "Ada L")]


def test_repeats_and_self_loops_are_skipped_and_counted(read):
    parsed = read("1 2\n1 2\n2 2\n2 3\n3 1\n")

    assert (parsed.edges, parsed.repeats, parsed.self_loops) == (EDGES, 1, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1 2\n3\n4 5\n5 6\n", "line 2 .* two labels"),
        ('1,2\n2,"3\n', "line 2 has a quote"),
        (b"1 2\n2 \xe9\n", "line 2 is not UTF-8.*--encoding"),
        ("1,2\n2,3\n1.2E+11,4\n", "line 3: a spreadsheet"),
        ("left,right\nada,ben\nben,ada\nada,ben\n", "line 1 .* header or an edge"),
        ("from,to\n#N/A,2\n2,3\n", "line 2 .* spreadsheet's error"),
        ("from,to\nada,ben\nben,#REF!\n", "line 3 .* spreadsheet's error"),
        ("from,to\nann,bob\nBob,cy\n", "line 3: 'Bob' and 'bob' would be two users"),
        ("from,to\nZoë,bob\nbob,Zoe\u0308\n", "would be two users"),
        ("1 2\n1.004 2\n1.005 1.004\n", "line 2: a spreadsheet"),
        ("Account address\nann@example.com\nbob@example.com\n", "two labels"),
        ("source,target\n1,\n2,\n", "two labels"),
        ("# nothing\n", "no edges"),
    ],
)
def test_a_broken_or_ambiguous_file_is_refused_by_line_and_cause(read, content, cause):
    with pytest.raises(edge_list.Unreadable, match=cause):
        read(content)


def test_any_header_is_told_from_generated_ids(read):
    ids = [f"6f1c0e2a-93b4-4c1d-8a57-00000000000{number}" for number in range(4)]
    body = "{},{}\n{},{}\n".format(*ids)

    assert read(f"who,whom\n{body}").edges == read(body).edges == [(*ids[:2],), (*ids[2:],)]


def test_header_rows_settles_the_doubt(read):
    assert read("left,right\nada,ben\nben,ada\n", header_rows=1).edges[0] == ("ada", "ben")


@pytest.fixture
def imports(world, monkeypatch, tmp_path):
    def imports(content, *options, name="edges.txt"):
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return commands_on(world, monkeypatch)("import", "edges", path, *options)

    return imports


def follows(world):
    items = [(model_of(wire), wire) for wire in world.runtime.table.items()]
    users = [Profile.from_wire(wire) for model, wire in items if model is Profile]
    pairs = [Pair.from_wire(wire) for model, wire in items if model is Pair]
    label = {user.id: user.external_id for user in users}
    return sorted((label[pair.actor_id], label[pair.other_id]) for pair in pairs if pair.following)


NAMES = "José Zoë\r\nZoë Søren\r\n"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (NAMES.encode("utf-16"), []),
        (f"\ufeff{NAMES}".encode("utf-16-be"), []),
        (NAMES.encode("utf-32"), []),
        (gzip.compress(NAMES.encode(), mtime=0), []),
        (bz2.compress(NAMES.encode("utf-16")), []),
        (lzma.compress(NAMES.encode("utf-8-sig")), []),
        (NAMES.encode("cp1252"), ["--encoding", "windows-1252"]),
        (NAMES.encode("utf-8-sig"), ["--encoding", "utf-8"]),
        (NAMES.replace("\n", "").encode(), []),
    ],
    ids=["utf-16", "utf-16-be", "utf-32", "gzip", "bzip2", "xz", "cp1252", "named", "CR"],
)
def test_an_encoded_or_compressed_file_gives_the_same_graph(world, imports, content, options):
    assert imports(content, *options)[0] == 0
    assert follows(world) == [("José", "Zoë"), ("Zoë", "Søren")]


MATRIX = "%%MatrixMarket matrix coordinate {}\n% A comment\n{}"


@pytest.mark.parametrize(
    ("content", "both_ways"),
    [
        (MATRIX.format("pattern symmetric", "3 3 2\n2 1\n3 2\n"), True),
        (MATRIX.format("real Skew-Symmetric", "3 3 2\n2 1 0.5\n3 2 1e3\n")[1:], True),
        (MATRIX.format("integer general", "3 3 3\n2 1 1\n3 2 5\n1 3 0\n"), False),
        ("\n" + MATRIX.format("pattern\xa0symmetric", "3 3 2\n2 1\n3 2\n"), True),
        ("% sym unweighted\n% 2 3 3\n2 1\n3 2\n", True),
        ("% asym unweighted\n2 1\n3 2\n", False),
        ("# Undirected graph: x.txt\n# FromNodeId\tToNodeId\n2\t1\n3\t2\n", True),
        ("Source,Target,Type\n2,1,Undirected\n3,2,Undirected\n", True),
        ("Source,Target,Type\n2,1,Directed\n3,2,Directed\n", False),
    ],
)
def test_a_file_that_says_it_is_undirected_gives_both_follows(world, imports, content, both_ways):
    code, printed = imports(content)

    back = [("1", "2"), ("2", "3")] if both_ways else []
    assert (code, follows(world)) == (0, sorted([("2", "1"), ("3", "2"), *back]))
    assert "0 repeats, 0 self-loops" in printed


MASTODON = "Account address,Show boosts\nann@example.com,true\nbob@example.com,true\n"
NOT_WHO = "does not say who follows whom"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (MASTODON, [], NOT_WHO),
        (MASTODON, ["--header-rows", 1], NOT_WHO),
        ("ann,TRUE\nbob,FALSE\n", [], NOT_WHO),
        ("ann,2024-03-01\nbob,2024-03-02 10:00\n", [], NOT_WHO),
        ("ann,1/3/2024\nbob,2/3/2024\n", [], NOT_WHO),
        ("ann@example.com,Ann Lee\nbob@example.com,Bob\n", [], NOT_WHO),
        ("username,city\nann,Oslo\nbob,Rome\n", [], NOT_WHO),
        ("user_id,age\n1,31\n2,45\n", [], NOT_WHO),
        ("id,name\n1,ann\n2,bob\n", [], NOT_WHO),
        ("ann,120\nbob,7\n", [], NOT_WHO),
        ("ann -> bob\nbob -> cy\n", [], NOT_WHO),
        ("ann follows bob\nbob follows cy\n", [], NOT_WHO),
        ("from,to\nann,bob\nbob,NULL\ncy,ann\n", [], "line 3 .* missing value"),
        ("1 2 3 4\n2 3\n3 1 4\n4 1\n", [], "adjacency list"),
        ("0 1 1\n1 0 0\n0 1 0\n", [], "adjacency matrix"),
        ("12 11\n" + "".join(f"{n} {n + 1}\n" for n in range(11)), [], "line 1 .* counts"),
        (MATRIX.format("pattern general", "3 3 5\n2 1\n3 2\n"), [], "5 entries.* has 2"),
        (MATRIX.format("pattern general", "2 3 1\n1 3\n"), [], "not square"),
        ("%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n", [], "coordinate"),
        ("% bip unweighted\n1 1\n1 2\n", [], "bipartite"),
        ('*Vertices 2\n1 "ann"\n2 "bob"\n*Arcs\n1 2\n', [], "Pajek"),
        ('[["ann", "bob"],\n ["bob", "cy"]]', [], "JSON"),
        ('{"from": 1, "to": 2}\n{"from": 2, "to": 3}\n', [], "JSON"),
        ("digraph G {\n a -> b\n}\n", [], "DOT"),
        ('<?xml version="1.0"?>\n<graphml a="b">\n', [], "XML"),
        (b"PK\3\4 a workbook", [], "as CSV"),
        (NAMES.encode("cp1252"), [], "line 1 is not UTF-8.*--encoding"),
        ("1 2\n2 3\n".encode("utf-16-le"), [], "--encoding"),
        (NAMES, ["--encoding", "klingon"], "klingon"),
        (gzip.compress(NAMES.encode(), mtime=0)[:-9], [], "cut short"),
    ],
)
def test_a_file_that_is_no_edge_list_is_refused_whole(world, imports, content, options, cause):
    code, printed = imports(content, *options)

    assert code == 1
    assert re.search(cause, printed), printed
    assert list(world.runtime.table.items()) == []


def test_a_header_above_addresses_is_no_edge_and_no_username_shows_one(world, imports):
    imports("Who,Whom\nann.lee@example.com,bob@example.com\n")

    assert follows(world) == [("ann.lee@example.com", "bob@example.com")]
    names = [card["username"] for card in world.visitor.walk("/v1/search/users", q="user")]
    assert len(names) == 2
    assert not re.search("ann|lee|bob|example", " ".join(names))


def star(first, count):
    return "".join(f"0 {number}\n" for number in range(first, first + count))


def test_a_second_import_cannot_take_a_user_past_10_000_follows(world, imports):
    assert imports(star(1, 227))[0] == 0

    code, printed = imports(star(228, 10_000))

    assert code == 1
    assert "'0' would have 10,227 follows; the limit is 10,000" in printed
    assert len(follows(world)) == 227


@pytest.mark.parametrize("held", [True, False])
def test_the_caps_count_each_tie_once_and_friends_as_follows(world, imports, monkeypatch, held):
    monkeypatch.setattr(connections, "MAX_FOLLOWS", 5)
    monkeypatch.setattr(connections, "MAX_FRIENDS", 2)
    if not held:  # Nor does any worker run, so the counts stay at 0.
        monkeypatch.setattr("kithly_cli.target.Target", lambda *_: Target())

    assert imports(star(1, 2), "--as", "friends")[0] == 0
    assert "3 friends" in imports("3 0\n", "--as", "friends")[1]
    assert (imports(star(1, 5))[0], imports(star(1, 5))[0]) == (0, 0)
    assert "6 follows" in imports("6 0\n", "--undirected")[1]
    monkeypatch.setattr(connections, "MAX_FRIENDS", 9)
    assert "6 follows" in imports("6 0\n", "--as", "friends")[1]
    assert imports("5 0\n", "--as", "friends")[0] == 0
