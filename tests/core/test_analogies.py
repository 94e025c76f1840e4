import numpy as np
import pytest

import core
from core.answers import answer_analogy, parallelogram
from core.exploring_workings import analogy_working
from core.word_sums import Term, nearest_to_sum, parse_sum, write_sum

RULES = ["3cosadd", "3cosmul", "l2"]
ASKED = ("x0", "y0", "x1")


@pytest.fixture(scope="module")
def vectors():
    """Each y is its x plus one offset and noise. The other words fill a second block of the search."""
    random = np.random.default_rng(0)
    x = random.normal(size=(20, 12))
    y = x + random.normal(size=12) + random.normal(0, 0.5, size=x.shape)
    words = [*(f"x{n}" for n in range(20)), *(f"w{n}" for n in range(4200)), *(f"y{n}" for n in range(20))]
    matrix = np.vstack([x, random.normal(size=(4200, 12)), y]).astype(np.float32)
    return core.WordVectors(tuple(words), matrix, kind="imported")


@pytest.fixture(scope="module")
def peer(vectors):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(vectors.dimensions)
    keyed.add_vectors(vectors.words, vectors.matrix)
    return keyed


def questions():
    pairs = [(i, j) for i in range(8) for j in range(22) if i != j]
    return tuple(core.Question(f"x{i}", f"y{i}", f"x{j}", (f"y{j}",), f"c{i // 4}") for i, j in pairs)


def by_definition(vectors, rule):
    rows = vectors.rows(range(len(vectors)))
    a, a_star, b = map(vectors.index, ASKED)
    if rule == "l2":
        return np.linalg.norm(rows - (rows[a_star] - rows[a] + rows[b]), axis=1)
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    if rule == "3cosadd":
        target = unit[a_star] - unit[a] + unit[b]
        return unit @ target / np.linalg.norm(target)
    return (1 + unit @ unit[a_star]) / 2 * (1 + unit @ unit[b]) / 2 / ((1 + unit @ unit[a]) / 2 + 1e-6)


@pytest.mark.parametrize("compete", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_answers_ranks_and_workings_follow_the_definition(vectors, rule, compete):
    scores = by_definition(vectors, rule)
    order = [vectors.words[row] for row in np.argsort(scores if rule == "l2" else -scores)]
    order = [word for word in order if compete or word not in ASKED]
    found = answer_analogy(vectors, *ASKED, rule, expected="W7", compete=compete)
    assert [(answer.rank, answer.word) for answer in found.best] == list(enumerate(order[:5], 1))
    assert (found.expected.rank, found.candidates) == (order.index("w7") + 1, len(order))
    for answer in found.best:
        assert answer.score == pytest.approx(scores[vectors.index(answer.word)])
        assert analogy_working(vectors, ASKED, answer.word, rule).value == pytest.approx(answer.score)


@pytest.mark.parametrize("rule", RULES)
def test_a_set_is_answered_as_single_questions_are(vectors, rule):
    outcomes = core.evaluate_analogies(vectors, core.Analogies("set", questions()), rule).outcomes
    for question, outcome in zip(questions()[:19], outcomes):
        best = answer_analogy(vectors, question.a, question.a_star, question.b, rule, n=1).best[0]
        assert outcome == (best.word in question.answers)


@pytest.mark.parametrize("rule", RULES)
def test_sparse_pmi_answers_as_its_dense_copy(rule):
    words = np.random.default_rng(1).choice([f"{letter}{n}" for letter in "xy" for n in range(20)], 400)
    table = core.build(core.Corpus.from_text(" ".join(words))).vectors("pmi")
    found, dense = (answer_analogy(v, *ASKED, rule).best for v in (table, table.select(table.words)))
    assert [answer.word for answer in found] == [answer.word for answer in dense]


def test_a_zero_vector_is_no_answer_by_cosine_and_asks_no_question():
    rows = np.array([[1.0, 0], [0, 1], [0.1, 1], [0, 0], [1, -1]])
    vectors = core.WordVectors(tuple("abczd"), rows, kind="imported")
    assert [answer.word for answer in answer_analogy(vectors, "a", "b", "c").best] == ["d"]
    one = core.Analogies("set", (core.Question("a", "b", "c", ("d",)),))
    assert core.evaluate_analogies(vectors, one).correct == 1
    with pytest.raises(core.InputError, match="is zero"):
        answer_analogy(vectors, "z", "b", "c")


def test_the_parallelogram_keeps_distances(vectors):
    drawn = parallelogram(vectors, ASKED, ["y1"], "l2")
    for first, second in [(0, 1), (0, 2), (1, 2)]:
        true = core.compare(vectors, ASKED[first], ASKED[second], "l2")
        assert np.linalg.norm(drawn.corners[first] - drawn.corners[second]) == pytest.approx(true)
    gap = np.hypot(np.linalg.norm(drawn.shadows[0] - drawn.corners[3]), drawn.heights[0])
    assert gap == pytest.approx(by_definition(vectors, "l2")[vectors.index("y1")])
    with pytest.raises(core.InputError, match="one line"):
        parallelogram(vectors, ("x0", "x0", "x1"), [])


def assert_same_list(ours, theirs):
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert [score for _, score in ours] == pytest.approx([score for _, score in theirs], rel=1e-4)


def test_neighbours_sums_and_3cosmul_equal_gensims(vectors, peer):
    assert_same_list(core.neighbours(vectors, "x3"), peer.most_similar("x3"))
    terms = parse_sum(vectors, "y0 − x0 + x1")
    assert_same_list(nearest_to_sum(vectors, terms), peer.most_similar(["y0", "x1"], ["x0"]))
    best = answer_analogy(vectors, *ASKED, "3cosmul", n=10).best
    assert_same_list([(c.word, c.score) for c in best], peer.most_similar_cosmul(["y0", "x1"], ["x0"]))


def test_accuracy_equals_gensims(vectors, peer, tmp_path):
    lines = []
    for category in ("c0", "c1"):
        lines += [f": {category}"]
        lines += [f"{q.a} {q.a_star} {q.b} {q.answers[0]}" for q in questions() if q.category == category]
    (tmp_path / "set.txt").write_text("\n".join(lines))
    accuracy, sections = peer.evaluate_word_analogies(str(tmp_path / "set.txt"))
    score = core.evaluate_analogies(vectors, core.Analogies("set", questions()))
    assert 0.1 < score.accuracy == accuracy < 0.9
    for section in sections[:2]:
        right, wrong = len(section["correct"]), len(section["incorrect"])
        assert score.categories[section["section"]] == (right, right + wrong, 84)


def test_rating_scores_equal_gensims(vectors, peer, tmp_path):
    pairs = tuple((f"x{i}", f"y{j}") for i in range(22) for j in (i, 3))
    scores = tuple(np.random.default_rng(2).integers(0, 9, len(pairs)).tolist())
    (tmp_path / "r.tsv").write_text("".join(f"{a}\t{b}\t{s}\n" for (a, b), s in zip(pairs, scores)))
    pearson, spearman, _ = peer.evaluate_word_pairs(str(tmp_path / "r.tsv"))
    found = core.evaluate(vectors, core.Ratings("r", pairs, scores))
    assert (found.pearson, found.spearman) == pytest.approx((pearson[0], spearman[0]), abs=1e-6)


ODD = ("king", "man", "woman", "well-known", "well", "known", "c++", "<b>", "-lrb-", "new york", "2", "-")
ODD_VECTORS = core.WordVectors(ODD, np.random.default_rng(0).normal(size=(len(ODD), 5)), kind="imported")


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("King − man + woman", [(1, "king"), (-1, "man"), (1, "woman")]),
        ("king-man+woman", [(1, "king"), (-1, "man"), (1, "woman")]),
        ("-king -man woman", [(-1, "king"), (-1, "man"), (1, "woman")]),
        ("well-known-man", [(1, "well-known"), (-1, "man")]),
        ("well - known", [(1, "well"), (-1, "known")]),
        ("c+++<b> - -lrb-", [(1, "c++"), (1, "<b>"), (-1, "-lrb-")]),
        ('"new york" – "-"', [(1, "new york"), (-1, "-")]),
        ("2 + 2*king - 0.5 × man", [(1, "2"), (2, "king"), (-0.5, "man")]),
    ],
)
def test_sums_are_parsed(text, terms):
    parsed = parse_sum(ODD_VECTORS, text)
    assert parsed == tuple(Term(*term) for term in terms)
    assert parse_sum(ODD_VECTORS, write_sum(parsed)) == parsed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Type some words"),
        ("king +", "without its last word"),
        ("kinng-man", "“kinng” is not among the words. Close spellings: king"),
        ("print(1)", "is not among the words"),
        ("king " * 13, "up to 12"),
        ("king - king", "cancel out"),
    ],
)
def test_a_bad_sum_says_what_is_wrong(text, message):
    with pytest.raises(core.InputError, match=message):
        nearest_to_sum(ODD_VECTORS, parse_sum(ODD_VECTORS, text))
