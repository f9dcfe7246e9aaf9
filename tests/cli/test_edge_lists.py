import pytest

from kithly_infra.importing import edge_list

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
        (b"1 2\n2 \xe9\n", "line 2 is not UTF-8"),
        ("1,2\n2,3\n1.2E+11,4\n", "line 3: a spreadsheet"),
        ("left,right\nada,ben\nben,ada\nada,ben\n", "line 1 .* header or an edge"),
        ("from,to\n#N/A,2\n2,3\n", "line 2 .* spreadsheet's error"),
        ("from,to\nada,ben\nben,#REF!\n", "line 3 .* spreadsheet's error"),
        ("# nothing\n", "no edges"),
    ],
)
def test_a_broken_or_ambiguous_file_is_refused_by_line_and_cause(read, content, cause):
    with pytest.raises(edge_list.Unreadable, match=cause):
        read(content)


def test_header_rows_settles_the_doubt(read):
    assert read("left,right\nada,ben\nben,ada\n", header_rows=1).edges[0] == ("ada", "ben")
