"""Ratings, count tables, analogies and columns, as people save and type them."""

import datetime
import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import File, InputError, Layout, read_analogies, read_columns, read_counts, read_ratings
from core.formats import column_names, counts_from_cells, sheet_names
from tests.formats.makers import notes, ods, typed, word, xlsx, zipped

PAIRS = [["bär", "löwe", 8.5], ["null", "true", 9.0], ["käse", "1984", -0.25]]
PLAIN = "bär,löwe,8.5\nnull,true,9\nkäse,1984,-0.25\n"
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
RATINGS = {
    "plain": PLAIN,
    "German": "Wort 1;Wort 2;Ähnlichkeit\r\n" + GERMAN,
    "Excel's hint": "sep=;\n" + GERMAN,
    "spaces after commas": PLAIN.replace(",", ", "),
    "aligned by spaces": "bär    löwe   8.5\nnull   true   9\nkäse   1984  −0.25",
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "aligned by tabs": "bär\t\tlöwe\t8.5\nnull\ttrue\t9\nkäse\t1984\t\t-0.25",
    "tabs and spaces": "bär löwe\t8.5\nnull true\t9\nkäse 1984\t-0.25",
    "colons": "#WORD1:WORD2:Value\n" + PLAIN.replace(",", ":"),
    "quoted decimal commas": 'bär,löwe,"8,5"\nnull,true,9\nkäse,1984,"-0,25"',
    "titles, comments and gaps": "My ratings, May 2026\n\n# by ear\na,b,score\n,,\n" + PLAIN + "\n,,\n",
    "padded title": "My ratings;;\n;;\nfirst;second;how alike\n" + GERMAN,
    "pandas": ",word1,word2,sim\n0,bär,löwe,8.5\n1,null,true,9.0\n2,käse,1984,-0.25",
    "R": '"w1" "w2" "x"\n"1" "bär" "löwe" 8.5\n"2" "null" "true" 9\n"3" "käse" "1984" -0.25',
    "score first": "8.5,bär,löwe\n9,null,true\n-0.25,käse,1984",
    "named in reverse": "score,word 2,word 1\n8.5,löwe,bär\n9,true,null\n-0.25,1984,käse",
    "raters before the mean": "w1,w2,r1,sd,mean\nbär,löwe,1,2,8.5\nnull,true,1,2,9\nkäse,1984,1,2,-0.25",
    "a remark in one row": PLAIN.replace("9\n", "9,not sure\n"),
    "Markdown": "```\n| word 1 | word 2 | score |\n|---|:--|--:|\n"
    + "".join(f"| {a} | {b} | {score} |\n" for a, b, score in PAIRS)
    + "```",
    "decomposed accents": PLAIN.replace("ä", "a\u0308"),
}
RATING_FILES = {name: typed(text) for name, text in RATINGS.items()} | {
    "Windows": typed(GERMAN, encoding="cp1252"),
    "Unicode text": typed(PLAIN.replace(",", "\t"), encoding="utf-16"),
    "gzip": File("a.csv.gz", gzip.compress(PLAIN.encode())),
    "zip": zipped({"a.csv": PLAIN, "README.txt": "About", "__MACOSX/._a.csv": b"\0"}),
    "xlsx": xlsx(About=[["Notes"]], Data=[[], [None, "a", "b", "score"], *([None, *row] for row in PAIRS)]),
    "xlsx that took words for values": xlsx(A=[PAIRS[0], ["null", True, 9], ["käse", 1984, "-0,25"]]),
    "ods": ods(PAIRS),
}

COUNTS = {
    "plain": "word,x,y\na,1200,0\nb,3,45\n",
    "no corner": "x y\na 1200 0\nb 3 45",
    "no corner, commas": "x,y\na,1200,0\nb,3,45",
    "empty corner": "\tx\ty\na\t1200\t\nb\t3\t45",
    "thousands comma": 'word,x,y\na,"1,200",0\nb,3,45',
    "thousands point": "word;x;y\na;1.200;-\nb;3;45",
    "thousands space": "word;x;y\na;1\u202f200;0\nb;3;45,0",
    "Swiss": "word;x;y\na;1’200;0\nb;3;45",
    "totals": "Counts\n\nword,x,y,Total\na,1200,0,1200\nb,3,45,48\nTotal,1203,45,1248",
    "a column of remarks": "word,x,y,remark\na,1200,0,often\nb,3,45,\n",
    "a list": "word,context,count\na,x,1000\nb,x,3\nb,y,45\na,x,200",
    "Markdown": "```\n| | x | y |\n|-|-|-|\n| a | 1200 | 0 |\n| b | 3 | 45 |\n```",
}
COUNT_FILES = {name: typed(text) for name, text in COUNTS.items()} | {
    "xlsx": xlsx(A=[[None, "x", "y"], ["a", 1200, None], ["b", 3, 45]]),
    "ods": ods([["", "x", "y"], ["a", 1200, 0], ["b", 3, 45]]),
}

ANALOGIES = {
    "Google": ": kin\nman woman king queen\nboy girl son daughter\n",
    "colons": ": kin\nman : woman :: king : queen\nboy : girl :: son : daughter",
    "tight colons": ": kin\nman:woman::king:queen\nboy:girl::son:daughter",
    "from a spreadsheet": ": kin;;;\nman;woman;king;queen\n;;;\nboy;girl;son;daughter",
    "categories": "category,a,a*,b,b*\nkin,man,woman,king,queen\nkin,boy,girl,son,daughter",
    "categories last": "man\twoman\tking\tqueen\tkin\nboy\tgirl\tson\tdaughter\tkin",
    "named in reverse": "answer,b,a*,a,section\nqueen,king,woman,man,kin\ndaughter,son,girl,boy,kin",
}


@pytest.mark.parametrize("way", RATING_FILES)
def test_ratings(way):
    ratings = read_ratings(RATING_FILES[way])
    assert [[*pair, score] for pair, score in zip(ratings.pairs, ratings.scores)] == PAIRS


@pytest.mark.parametrize("way", COUNT_FILES)
def test_counts(way):
    table = read_counts(COUNT_FILES[way])
    assert (table.words, table.contexts) == (("a", "b"), ("x", "y"))
    assert table.rows([0, 1]).tolist() == [[1200, 0], [3, 45]]


@pytest.mark.parametrize("way", ANALOGIES)
def test_analogies(way):
    questions = read_analogies(typed(ANALOGIES[way])).questions
    assert [" ".join([q.category, q.a, q.a_star, q.b, *q.answers]) for q in questions] == [
        "kin man woman king queen",
        "kin boy girl son daughter",
    ]


@pytest.mark.parametrize("rows", ["category,a*,b,answer\nkin,{}", "category,a,a*,b,answer\nkin,,{}"])
def test_a_category_never_stands_in_for_a_missing_word(rows):
    with pytest.raises(InputError, match="only three columns of words"):
        read_analogies(typed(rows.format("woman,king,queen")))


@pytest.mark.parametrize(
    "text",
    [
        "name,hours,marks\na,2.5,51\nb,5,-68\nc,9,83",
        "2,5\t51\n5\t-68\n9\t83",
        "2,5 51\n5 -68\n9 83",
        "2.5, 51\n5, -68\n9, 83",
        "name;hours;marks\na;2,5;51\nb;5;-68\nc;9;83\nSumme;16,5;66\nMittelwert;5,5;22",
        "name,hours,marks\na,2.5,51%\nb,5,-68%\nc,9,83%",
    ],
)
def test_columns(text):
    columns = read_columns(typed(text))
    assert [column.tolist() for column in columns.numbers.values()] == [[2.5, 5, 9], [51, -68, 83]]
    assert len(columns.labels) == 3


def test_a_gap_in_a_column_is_nan_and_reported():
    columns = read_columns(typed("x,y\n1,2\n3,n/a\n5,6"))
    np.testing.assert_array_equal(columns.numbers["y"], [2, np.nan, 6])
    assert "Row 3: no number in “y”" in notes(columns)


def test_unused_rows_are_listed_by_number():
    ratings = read_ratings(typed("a,b,1\n\nc,d,\ne,f,2\n# note\ng,,3\nh,i,high\nj,k,4"))
    assert ratings.scores == (1, 2, 4)
    assert [note.split()[1] for note in ratings.notes if "not used" in note] == ["3", "5", "6", "7"]
    dated = read_ratings(xlsx(A=[["a", "b", datetime.date(2026, 5, 8)], *PAIRS]))
    assert "Row 1 not used: “2026-05-08” is not a number" in notes(dated)
    assert "Row 2 not used: 3 words" in notes(read_analogies(typed("a1 b1 c1 d1\ne f g\nh i j k")))


def test_phrases_and_quotation_marks_are_words():
    ratings = read_ratings(typed('new york\tbig city\t7\n"\tquote\t2\n#metoo\ttag\t3'))
    assert ratings.pairs == (("new york", "big city"), ('"', "quote"), ("#metoo", "tag"))


def test_each_guess_can_be_overruled():
    file = typed("a;b;1;1.200\nc;d;2;3.400")
    assert column_names(file)[3] == "column 4"
    assert read_ratings(file, Layout(column="column 4", decimal=",")).scores == (1200, 3400)
    assert read_ratings(file, Layout(header=True, separator=";")).scores == (2,)
    book = xlsx(First=PAIRS, Second=PAIRS[:2])
    assert sheet_names(book) == ["First", "Second"]
    assert len(read_ratings(book, Layout(sheet="Second"))) == 2


def test_a_typed_table():
    table = counts_from_cells([["", "x", "y", ""], ["a", "1,5", ""], ["", "", ""], ["b", "3", "4"]])
    assert (table.words, table.matrix.tolist()) == (("a", "b"), [[1.5, 0], [3, 4]])
    with pytest.raises(InputError, match="Row 1 has counts but no word"):
        counts_from_cells([["", "x"], ["", "1"]])


@pytest.mark.parametrize(
    ("read", "file", "cause"),
    [
        (read_ratings, typed("a,b,8,5\nc,d,9\ne,f,7,25"), "commas stand both"),
        (read_ratings, typed("a,b,8,5\nc,d,9,0\ne,f,7,25"), "commas stand both"),
        (read_ratings, typed("a;b;1,5\nc;d;2.5\ne;f;1.200"), "mixes points and commas"),
        (read_ratings, typed('a,b,1\nc,"d,2\ne,f,3\n'), "Row 2 .* quotation mark"),
        (read_ratings, typed("a,b\nc,d"), "too few columns"),
        (read_ratings, word(["a b 1"]), "a document, not a table"),
        (read_ratings, zipped({"a.csv": PLAIN, "b.csv": PLAIN}), "choose one"),
        (read_counts, typed("w,x\na,-1"), "negative"),
        (read_counts, typed("w,x,y\na,1,many\nb,2,3"), "“many”, which is not a number"),
        (read_counts, typed("w x y\na 1 2\nb 3\nc 4 5"), "Row 3 .* write 0"),
        (read_counts, typed("x,y,word\n1,2,a\n3,4,b"), "words in the last column"),
        (read_counts, typed('<?xml version="1.0"?>\n<a b 1/>'), "HTML or XML"),
        (read_analogies, typed("a b c\nd e f"), "four words"),
        (read_columns, typed("a,b\nc,d"), "no column of numbers"),
    ],
)
def test_refusals_name_the_cause(read, file, cause):
    with pytest.raises(InputError, match=cause):
        read(file)


WORDS = st.text("äßxyz猫", min_size=2, max_size=6) | st.sampled_from(["nan", "None", "NA", "may", "e5"])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    rows=st.lists(st.tuples(WORDS, WORDS, st.integers(-999, 999)), min_size=2, max_size=6),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", ":.", "|,"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    header=st.booleans(),
)
def test_any_ratings_come_back(rows, marks, line_end, header):
    separator, decimal = marks
    cells = [("left", "right", "grade")] * header + [
        (a, b, str(n / 100).replace(".", decimal)) for a, b, n in rows
    ]
    ratings = read_ratings(typed(line_end.join(map(separator.join, cells))))
    assert list(zip(ratings.pairs, ratings.scores)) == [((a, b), n / 100) for a, b, n in rows]
