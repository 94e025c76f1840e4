import bz2
import gzip
import lzma
from itertools import pairwise

import docx
import pytest

from core import File, InputError, read_corpus, read_documents
from core.formats import column_names
from tests.formats.makers import notes, ods, odt, pdf, saved, tarred, typed, word, xlsx, zipped

LINES = ["Der Bär mag Käse, sagt man.", "Die Straße ist für Füchse zu groß."]
TEXT = "\n".join(LINES) + "\n"
CLEAN = ["Der Bär mag Käse sagt man", "Die Straße ist für Füchse zu groß"]
APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X"


def sentences(source, **options):
    corpus = read_corpus(source, **options)
    words = corpus.lexicon.spellings.take(corpus.tokens).to_pylist()
    return [" ".join(words[start:end]) for start, end in pairwise(corpus.starts["sentence"])]


SAVED = {
    **{
        name: typed(TEXT, encoding=name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman")
    },
    "old Mac line ends": typed(TEXT.replace("\n", "\r")),
    "odd spaces": typed(
        TEXT.replace(" ", "\u00a0", 2).replace(" ", "\u2009", 1).replace("Stra", "Stra\u00ad")
    ),
    "colour codes": typed(f"\x1b[32m{TEXT}\x1b[0m"),
    "gzip": File("a.txt.gz", gzip.compress(TEXT.encode())),
    "bzip2": File("a.bz2", bz2.compress(TEXT.encode())),
    "xz without its ending": File("a", lzma.compress(TEXT.encode())),
    "zip as text8 is": zipped({"text8": TEXT}),
    "zip from macOS": zipped(
        {"a/b.txt": TEXT, "__MACOSX/a/._b.txt": APPLE_DOUBLE, "a/.DS_Store": b"\0\1Bud1"}
    ),
    "zip from Windows": zipped({"b.docx": word(LINES).data, "~$b.docx": b"\5owner", "Thumbs.db": b"\xd0"}),
    "zip in a zip": zipped({"inner.zip": zipped({"a.txt.gz": gzip.compress(TEXT.encode())}).data}),
    "tar": tarred({"./a.txt": TEXT.encode(), "./._a.txt": APPLE_DOUBLE}),
    "epub": zipped({"mimetype": "application/epub+zip", "META-INF/c.xml": "<a>b</a>", "1.xhtml": TEXT}),
    "html": typed(
        "<html><head><title>T</title><style>p {}</style></head><body><nav>Home</nav><script>let x</script>"
        "<p>Der B&auml;r <b>m</b>ag\nKäse, sagt man</p><!-- no --><li>Die Straße ist für Füchse zu groß</li>",
        "page.html",
    ),
    "html with control characters": typed(f"<p>&#12;{LINES[0]}<br>\x1b<pre>{LINES[1]}\x0c</pre>", "a.htm"),
    "markdown": typed(
        "---\ntitle: T\n---\n# Der Bär **mag** [Käse](http://a.example/b), sagt man\n\n"
        "- Die _Straße_ ist für `Füchse` zu groß\n",
        "notes.md",
    ),
    "docx": word(LINES),
    "odt": odt(LINES),
    "pdf": pdf(LINES),
    "csv": typed(f'id,text,stars\n1,"{LINES[0]}",4\n2,{LINES[1]},5\n', "a.csv"),
    "csv with a title": typed(f'Reviews\n\nid,text\n1,"{LINES[0]}"\n2,{LINES[1]}\n', "a.csv"),
    "csv of one column": typed(TEXT, "a.csv"),
    "xlsx": xlsx(Sheet=[["author", "review"], ["ann", LINES[0]], ["bo", LINES[1]]]),
    "ods": ods([[1, LINES[0]], [2, LINES[1]]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_sentences(way):
    assert sentences(SAVED[way]) == CLEAN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Кошка спит на тёплой печке, а собака лает во дворе.", "cp1251"),
        ("猫は牛乳が好きです。犬は公園を走ります。", "euc-jp"),
        ("我们喜欢音乐。他们喜欢看电影。", "gb18030"),
        ("plain words " * 30_000 + "und der Bär mag Käse", "cp1252"),
    ],
    ids=range(4),
)
def test_other_encodings(text, encoding):
    assert read_documents(typed(text, encoding=encoding))[0].text == text


def test_the_encoding_can_be_named():
    assert sentences(typed("żółć", encoding="cp1250"), encoding="cp1250") == ["żółć"]
    assert "unreadable as UTF-8" in notes(read_corpus(typed(TEXT, encoding="cp1252"), encoding="utf-8"))


def test_look_alikes_are_one_word_in_any_script():
    frequencies = read_corpus(
        typed("ΟΔΟΣ οδος İzmir izmir ＣＡＴ cat c\u200bat l’eau l'eau แมวกินปลา")
    ).frequencies
    assert dict(frequencies) == {"οδος": 2, "izmir": 2, "cat": 3, "l'eau": 2, "แมว": 1, "กิน": 1, "ปลา": 1}


def test_a_word_may_have_any_length():
    assert read_corpus(typed("x " + "ä" * 300_000)).frequencies["ä" * 300_000] == 1


def test_a_folder_gives_named_documents_in_natural_order(tmp_path):
    for name in ("ch10.txt", "ch2.txt", "more/ch1.txt", ".git/config", "cover.png", "empty.txt", "bad.pdf"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("" if name == "empty.txt" else "some words")
    corpus = read_corpus(tmp_path)
    assert corpus.names == ("ch2.txt", "ch10.txt", "more/ch1.txt")
    assert all(name in notes(corpus) for name in ("cover.png", "empty.txt", "bad.pdf"))


def test_word_tables_are_read_and_page_headers_are_not():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "running head"
    document.add_paragraph("one\ttwo")
    for cell, content in zip(document.add_table(1, 2).rows[0].cells, ["three", "four"]):
        cell.text = content
    assert sentences(File("a.docx", saved(document))) == ["one two", "three", "four"]


def test_a_pdf_keeps_the_hyphens_that_belong_to_a_word():
    lines = [
        "A well-known river runs to the Anglo-",
        "Saxon town, and it is a well-",
        "known and beau-",
        "tiful one.",
    ]
    found = read_corpus(pdf(lines)).frequencies
    assert [found[word] for word in ("well", "known", "anglo", "saxon", "beautiful")] == [2, 2, 1, 1, 1]


def test_a_pdf_loses_its_margins_and_keeps_its_sentences():
    words = ["mill", "barn", "shed"]
    pages = [
        [
            "The Valley",
            f"The {place}",
            f"At the far end of the valley, where the road turns, the {place} stood un-",
            "entered since the winter when the wide brown river rose above the old",
            f"stone bridge and took away the wheel and half of the roof of the {place}.",
            f"- {number} -",
        ]
        for number, place in enumerate(words, 1)
    ]
    found = sentences(pdf(*pages))
    assert found[::2] == [f"The {place}" for place in words]
    assert all("stood unentered since" in sentence and "old stone" in sentence for sentence in found[1::2])
    assert "“The Valley”" in notes(read_corpus(pdf(*pages)))


def test_the_text_column_can_be_named():
    file = typed("title;body\nshort one;a much longer text of many words\n", "a.csv")
    assert column_names(file, prose=True) == ["title", "body"]
    assert sentences(file, column="title") == ["short one"]
    with pytest.raises(InputError, match="Choose one of: title, body"):
        read_corpus(file, column="other")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("no such file.txt", "There is no file or folder"),
        ([], "Choose at least one file"),
        (typed(" \n"), "is empty"),
        (pdf([]), "no text layer"),
        (typed("{\\rtf1 text}", "a.rtf"), "RTF file. Save it as"),
        (File("a.doc", b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le")), "old Word file"),
        (File("a.docx", word(LINES).data[:2000]), "damaged"),
        (File("a.txt.gz", gzip.compress(TEXT.encode())[:-12]), "damaged"),
        (File("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))), "not text"),
        (zipped({}), "holds no files"),
    ],
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus(source)
