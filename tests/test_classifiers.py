from statistics import median

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot
from torch.testing import assert_close

from tests.support.runs import finished, settings
from tests.test_mlp import leaves
from ventana.core import Problem, run
from ventana.core.data.sentences import Texts
from ventana.core.data.tasks import NO, task_data, task_of
from ventana.core.experiments import causes
from ventana.core.experiments.classifying import Classifying, lesson_pair
from ventana.core.experiments.quizzes import QUIZZES, quiz
from ventana.core.experiments.verdicts import grade, on_reading
from ventana.core.models.classifiers import MODELS, Bag, classifier, first_layer_weights
from ventana.core.models.shapes import count
from ventana.core.settings import read_link
from ventana.core.text import Voice


def dense_logit(model, p, sentence):
    """One sentence, with its vectors written out as the lesson does."""
    x = one_hot(torch.tensor(sentence), model.words).float()
    x = x @ p["E"] if "E" in p else x
    if model.kind == "rnn":
        states = [torch.zeros(model.d1)]
        for x_t in x:
            states.append(torch.tanh(p["b1"] + x_t @ p["W1"] + states[-1] @ p["R"]))
        a = states[-1] if model.readout == "last" else torch.stack(states[1:]).max(0).values
    elif model.kind == "bag":
        a = torch.tanh(p["b1"] + x.sum(0) @ p["W1"])
    else:
        parts = [x[: model.t_max], torch.zeros(max(model.t_max - len(x), 0), x.shape[1])]
        joined = torch.cat(parts if model.padding == "right" else parts[::-1]).flatten()
        a = torch.tanh(p["b1"] + joined @ p["W1"])
    return p["b2"] + a @ p["w2"]


@pytest.mark.parametrize("kind", MODELS)
@given(
    sentences=st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=6), min_size=1, max_size=5),
    d_model=st.sampled_from([None, 3]),
    t_max=st.integers(1, 7),
    padding=st.sampled_from(["left", "right"]),
    readout=st.sampled_from(["last", "max"]),
)
def test_both_passes_equal_autograds_on_dense_input(
    kind, sentences, d_model, t_max, padding, readout
):
    model = classifier(kind, 5, 4, d_model, t_max, padding, readout)
    theta, labels = model.initialise(0), [len(sentence) % 2 for sentence in sentences]
    reference = leaves(theta)
    logits = torch.cat([dense_logit(model, reference, sentence) for sentence in sentences])
    binary_cross_entropy_with_logits(logits, torch.tensor(labels).float()).backward()

    with torch.inference_mode():
        batch, grad = model.prepare(Texts.of(sentences, labels)), theta.zeros()
        model.backward(theta, batch, grad)
        assert_close(model.forward(theta, batch).y_hat, logits.detach().sigmoid())
    for name, tensor in reference.items():
        assert_close(grad[name], tensor.grad)


@pytest.mark.parametrize("seed", [1, 22, 333])
def test_the_lessons_experiment_gives_the_lessons_figures(seed):
    result = run(f"fixed_length?seed={seed}")
    concat, bag = result["models"].values()
    assert (concat["train"], concat["test"], bag["test"]) == (1, 0.5, 1)
    assert concat["mean_positive"] < 0.005
    assert result["moved"][:4] == pytest.approx([2.4] * 4, abs=0.3)
    assert result["moved"][4:] == [0, 0]
    assert (result["first_layer_weights"], result["calculator"]) == (768, 384_000)


def test_the_lessons_data_is_as_it_describes():
    data = task_data(lesson_pair(settings())[1].task)
    for texts, size, positions in ((data.train, 600, {1, 2, 3, 4}), (data.test, 300, {5, 6})):
        is_no = texts.tokens.reshape(size, 6) == NO
        assert is_no.sum(1).tolist() == texts.labels.tolist()
        assert texts.labels.mean() == 0.5
        assert set(is_no.nonzero()[1] + 1) == positions


def test_the_weight_counts_are_the_lessons():
    few, many = (first_layer_weights("concat", 128, t_max, 100) for t_max in (30, 300))
    assert (few, many, many - few) == (384_000, 3_840_000, 3_456_000)
    assert count(Bag(442, 12, None).shapes) == 5329


@pytest.mark.parametrize("query", ["d1=64", "seq_steps=4000", "t_max=30"])
def test_nothing_cures_it_from_inside(query):
    concat = lesson_pair(settings(query))[0]
    assert finished(concat)[1].test == 0.5


def test_the_bag_reads_the_whole_sentence_whatever_t_max_is():
    models = run("fixed_length?t_max=1")["models"]
    assert models["bag"]["test"] == 1
    assert models["concat"]["train"] < 0.7


def test_padding_gives_its_block_no_gradient_and_a_word_one_column():
    blocks = causes.first_gradient(lesson_pair(settings())[0], [3, NO, 5])
    assert np.argwhere(blocks.any(axis=2)).tolist() == [[0, 3], [1, NO], [2, 5]]


def test_exactly_the_weights_of_unseen_words_stay_still():
    concat = lesson_pair(settings("t_max=8&seen=3"))[0]
    score = finished(concat)[1]
    assert np.array_equal(causes.moved(concat, score) == 0, causes.times_seen(concat.task, 8) == 0)
    assert list(causes.accuracy_by_position(concat, score).values()) == [1, 1, 1, 0.5, 0.5, 0.5]


def medians(query):
    runs = [run(f"sequences?{query}&seed={seed}")["models"] for seed in range(9001, 9008)]
    return [median(models[kind]["test"] for models in runs) for kind in MODELS]


def test_only_the_rnn_passes_both_tasks():
    concat, bag, rnn = medians("task=presence")
    assert concat < 0.6 and bag >= 0.95 and rnn >= 0.95
    concat, bag, rnn = medians("task=order")
    assert concat < 0.6 and bag < 0.6 and rnn >= 0.95


@pytest.mark.parametrize("readout", ["last", "max"])
def test_the_rnn_needs_lengths_that_vary(readout):
    assert medians(f"lengths=fixed&readout={readout}")[2] < 0.6
    assert medians(f"lengths=varying&readout={readout}")[2] >= 0.8


def test_a_grade_counts_from_what_a_constant_answer_scores():
    assert [grade(x) for x in (0.59, 0.6, 0.89, 0.9)] == ["fail", "partly", "partly", "pass"]
    assert [grade(x, chance=0.9) for x in (0.9, 0.95, 0.99)] == ["fail", "partly", "pass"]


def test_a_yes_before_the_deciding_words_is_called_a_bet():
    def told(answers):
        return [message.key.rpartition(".")[2] for message in on_reading([*"abc"], answers, 3)]

    assert told([0.1, 0.1, 0.9]) == ["right"]
    assert told([0.1, 0.9, 0.9]) == ["right", "early"]
    assert told([0.9, 0.9, 0.1]) == ["wrong"]


def test_the_rnns_answer_along_a_sentence_ends_in_its_answer_to_the_whole():
    rnn = Classifying.of(settings(page="sequences"), "rnn")
    score, sentence = finished(rnn)[1], causes.example(rnn.task, 5, 6)
    states, answers = causes.word_by_word(rnn, score, sentence)
    assert states.shape == (6, 16)
    assert (answers > 0.5).tolist() == [False] * 4 + [True] * 2
    assert answers[-1] == pytest.approx(causes.answer(rnn, score, sentence), abs=1e-5)


def test_the_generated_reviews_need_word_order():
    models = run("sequences?task=reviews")["models"]
    assert models["bag"]["test"] < 0.65 < 0.9 < models["rnn"]["test"]


def test_shares_cut_and_padded_are_counted_in_words_and_positions():
    texts = Texts.of([[1] * 2, [1] * 8], [0, 1])
    assert (texts.share_cut(5), texts.share_padding(5)) == (3 / 10, 3 / 10)
    assert (texts.share_cut(8), texts.share_padding(8)) == (0, 6 / 16)


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("seen=6", "to 5 or less"),
        ("task=order&seen=5", "to 4 or less"),
        ("task=order&seen=1", "Raise"),
    ],
)
def test_impossible_positions_say_what_to_change(query, advice):
    with pytest.raises(Problem, match=advice):
        task_of(settings(query))


@pytest.mark.parametrize("lesson", QUIZZES)
def test_quiz_options_differ_and_their_links_are_valid(lesson):
    asked = set()
    for seed in range(100):
        for question, options in quiz(lesson, seed):
            for lang in ("es", "en"):
                say = Voice(lang)
                parts = [
                    say(f"quiz.{question.topic}.{p}", **question.values)
                    for p in ("ask", "why", *options)
                ]
                assert len(set(parts)) == 5
            asked.add(parts[0])
            assert read_link(str(question.link)) == question.link
    assert len(asked) > 60
