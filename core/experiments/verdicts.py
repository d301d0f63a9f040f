"""What the second lesson's scores come to, and where each line is drawn."""

from collections.abc import Sequence

from ventana.core.experiments.classifying import Score
from ventana.core.settings import Settings
from ventana.core.text import Message

COIN = 0.5
SURE = 0.1  # a mean ŷ below this, on positives, is a confident mistake
CLEARLY_MORE = 0.1  # accuracy
BACKWARDS = 0.25  # so far below a coin, a model has learnt the opposite


def marks(chance: float = COIN) -> dict[str, float]:
    """Of the way from chance to 1, four fifths pass and less than one fails."""
    return {"good": round(1 - (1 - chance) / 5, 2), "poor": round(chance + (1 - chance) / 5, 2)}


def grade(accuracy: float, chance: float = COIN) -> str:
    good, poor = marks(chance).values()
    if accuracy >= good and accuracy > chance:
        return "pass"
    return "fail" if accuracy < poor or accuracy <= chance else "partly"


def on_a_positive(y_hat: float) -> str:
    return "right" if y_hat > 0.6 else "wrong" if y_hat < 0.4 else "unsure"


def on_the_experiment(s: Settings, concat: Score, bag: Score, length: int) -> list[Message]:
    if grade(concat.train) != "pass":
        story = "cut" if s.t_max < s.seen else "untrained"
    elif grade(concat.test) != "fail":
        story = "lucky"
    else:
        story = "sure" if concat.mean_positive < SURE else "unsure"
    figures = {"train": concat.train, "test": concat.test, "mean": concat.mean_positive}
    told = [Message(f"fixed_length.experiment.{story}", bag=bag.test, t_max=s.t_max, **figures)]
    if s.t_max < length and story != "cut":
        told.append(Message("fixed_length.experiment.also_cut", t_max=s.t_max))
    return told


def on_the_trap(at_fixed: Sequence[Score], at_varying: Sequence[Score]) -> list[Message]:
    """From the RNN's scores on sentences of one length and of several, by the worse readout."""
    fixed, varying = (min(score.test for score in row) for row in (at_fixed, at_varying))
    if grade(fixed) == "pass":
        story = "escapes"
    elif all(grade(score.train) == "pass" for score in at_fixed):
        story = "falls"
    else:
        story = "untrained"
    helps = story == "falls" and varying > fixed + CLEARLY_MORE
    return [
        Message(f"sequences.trap.{story}", fixed=fixed),
        Message(f"sequences.trap.{'helps' if helps else 'same'}", varying=varying),
    ]


def on_each_position(model: str, scores: dict[int, float]) -> Message:
    failing = [position for position, score in scores.items() if grade(score) != "pass"]
    if len(failing) == len(scores):
        where = "nowhere"
    else:
        where = {0: "everywhere", 1: "fails_once"}.get(len(failing), "fails")
    return Message(f"sequences.slide.{where}", model=model, positions=failing, **marks())


def on_reading(words: list[str], answers: list[float], decided_at: int) -> list[Message]:
    """From the RNN's answer after each word of a positive sentence."""
    if answers[-1] <= COIN:
        return [Message("sequences.state.wrong", answer=answers[-1])]
    since = 1 + max((t for t, y_hat in enumerate(answers, 1) if y_hat <= COIN), default=0)
    told = [Message("sequences.state.right", position=since, word=words[since - 1])]
    if since < decided_at:
        told.append(Message("sequences.state.early", position=decided_at))
    return told
