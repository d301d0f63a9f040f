import pytest

from tests.test_name_files import delimited, xlsx
from ventana.core import Problem, run
from ventana.core.data.files.sentences import read_sentences
from ventana.core.data.files.tables import AmbiguousColumn
from ventana.core.data.sentences import UNKNOWN, LabelledSentences, deal

TEXTS = [f"La peli {i}, en fin, es {'BUENA' if i % 2 else 'mala'}." for i in range(12)]
LINES = [f"{i % 2} la peli {i} en fin es {'buena' if i % 2 else 'mala'}" for i in range(12)]


def rows(negative, positive):
    return [[text, positive if i % 2 else negative] for i, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    ("file", "texts", "used", "positive"),
    [
        ("muchocine_resumenes.csv", 3878, 2625, 1351),
        ("uci_imdb_labelled.txt", 1000, 1000, 500),
        ("uci_yelp_labelled.txt", 1000, 1000, 500),
    ],
)
def test_real_files_load_whole(shared, file, texts, used, positive):
    read = read_sentences((shared / "sentences" / file).read_bytes())
    labels = [line[0] for line in read.corpus.lines]
    assert (len(labels), labels.count("1")) == (used, positive)
    assert used + len(read.left_out.get("neutral", [])) == texts


def test_the_bag_reads_real_reviews(shared):
    result = run("sequences", sentences_file=shared / "sentences/muchocine_resumenes.csv")
    assert result["models"]["bag"]["test"] >= 0.72


@pytest.mark.parametrize(
    "labels",
    [
        (0, 1),
        (-1, 1),
        ("Negativa", "POSITIVA"),
        ("no", "Sí"),
        ("mala", "buena"),
        ("★", "★★★★"),
        ("2,0", "5,0"),
    ],
)
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("head", [[], [["Reseñas del curso 2026"], [], ["Texto", "Etiqueta"]]])
def test_any_two_labels_read_the_same(labels, separator, head):
    text = delimited(head + rows(*labels), separator, "\r\n")
    assert read_sentences(text.encode("utf-16")).corpus.lines == LINES


def test_commas_typed_without_quotes_stay_in_the_text():
    text = "\n".join(f"{text},{label}" for text, label in [*rows(0, 1), ["bien", 1]])
    assert read_sentences(text.encode()).corpus.lines == [*LINES, "1 bien"]


def test_a_quoted_line_break_between_tabs_stays_in_its_text():
    text = delimited([*rows(0, 1), ["muy\nbien", 1], ["sin nota", "N/A"]], "\t", "\r\n")
    assert read_sentences(text.encode()).corpus.lines == [*LINES, "1 muy bien"]


def test_three_stars_are_left_out():
    read = read_sentences(xlsx([*rows(1, 5), ["ni fu ni fa", 3], ["muy bien", 4]]))
    assert (read.negative, read.positive) == (["1"], ["4", "5"])
    assert read.left_out == {"neutral": ["ni fu ni fa"]}


def test_two_columns_of_labels_are_asked_about():
    book = xlsx(
        [["frase", "ana", "eva"], *([text, label, 1 - label] for text, label in rows(0, 1))]
    )
    with pytest.raises(AmbiguousColumn):
        read_sentences(book)
    assert read_sentences(book, "ana").corpus.lines == LINES


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([["solo texto"]] * 20, "Two columns"),
        (rows(1, 1), "two labels"),
        ([[text, i] for i, text in enumerate(TEXTS)], "two labels"),
        (rows(0, 1)[:6], "at least 5"),
    ],
)
def test_a_bad_file_names_its_cause(table, cause):
    with pytest.raises(Problem, match=cause):
        read_sentences(xlsx(table))


def test_the_vocabulary_comes_from_train_alone_and_no_sentence_is_on_both_sides():
    lines = [f"{i % 2} word{i}" for i in range(50)]
    data = deal(LabelledSentences("\n".join(lines * 2)), seed=3)
    assert (len(data.train), len(data.test), len(data.words)) == (40, 10, 41)
    assert {data.words[token] for token in data.test.tokens} == {UNKNOWN}


def test_a_tab_after_every_label_does_not_make_the_commas_separators():
    text = "".join(f"{sentence}\t{label}\t\n" for sentence, label in rows(0, 1))
    assert read_sentences(text.encode()).corpus.lines == LINES
