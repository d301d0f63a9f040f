"""Generated Spanish film reviews, in which negation and word order decide the label."""

from functools import cache
from random import Random

from ventana.core.data.sentences import LabelledSentences

REVIEWS = 3000
SUBJECTS = ("la película", "la trama", "la música", "la historia", "la actuación", "la dirección")
ADJECTIVES = (
    ("mala", "aburrida", "lenta", "floja", "horrible"),
    ("buena", "divertida", "bonita", "original", "magnífica"),
)
OPENINGS = (
    *("", "", "", "creo que", "para mí", "la verdad es que", "la vi ayer y"),
    *("fui con mi hermana y creo que", "después de verla dos veces diría que"),
)
CLOSINGS = ("", "", "", "la verdad", "en mi opinión", "y así se lo dije a todo el mundo")


@cache
def generated_reviews() -> LabelledSentences:
    random = Random(0)
    lines: dict[str, None] = {}
    while len(lines) < REVIEWS:
        label = len(lines) % 2
        parts = random.choice(OPENINGS), _verdict(label, random), random.choice(CLOSINGS)
        lines[" ".join([str(label), *filter(None, parts)])] = None
    return LabelledSentences("\n".join(lines))


def _verdict(label: int, random: Random) -> str:
    subject, other = random.sample(SUBJECTS, 2)
    meant, opposite = random.choice(ADJECTIVES[label]), random.choice(ADJECTIVES[1 - label])
    return random.choice(
        (
            f"{subject} es {meant}",
            f"{subject} no es {opposite}",
            # In these, swapping the two adjectives swaps the label and keeps the bag of words.
            f"{subject} no es {opposite} sino {meant}",
            f"{other} es {opposite} pero {subject} es {meant}",
        )
    )
