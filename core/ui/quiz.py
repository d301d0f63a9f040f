"""A lesson's quiz: every answer is explained, with a link to the experiment that shows it."""

from secrets import randbelow

import streamlit as st

from ventana.core.experiments.quizzes import Question, quiz
from ventana.core.ui import live
from ventana.core.ui.page import Page


def show_quiz(page: Page, lesson: str) -> None:
    # Kept apart from the widgets, so that answers are still there after following a link.
    seed, answers = st.session_state.setdefault(f"quiz:{lesson}", (randbelow(2**32), {}))
    questions = quiz(lesson, seed)
    with live.result_box():
        for row in (questions[:2], questions[2:]):
            for column, (question, options) in zip(st.columns(2, border=True), row, strict=True):
                with column:
                    _ask(page, question, options, answers, f"quiz:{seed}:{question.topic}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                page.say("quiz.again"), on_click=st.session_state.pop, args=(f"quiz:{lesson}", None)
            )
            right = list(answers.values()).count("right")
            page.write("quiz.score", right=right, answered=len(answers), total=len(questions))


def _ask(
    page: Page, question: Question, options: list[str], answers: dict[str, str], widget: str
) -> None:
    def say(part: str) -> str:
        return page.say(f"quiz.{question.topic}.{part}", **question.values)

    st.session_state[widget] = chosen = answers.get(question.topic)
    st.radio(
        say("ask"),
        options,
        format_func=say,
        key=widget,
        on_change=lambda: answers.update({question.topic: st.session_state[widget]}),
    )
    if chosen:
        verdict = page.say("quiz.right" if chosen == "right" else "quiz.wrong")
        (st.success if chosen == "right" else st.warning)(f"**{verdict}** {say('why')}")
        page.link_to(page.fresh(question.link), page.say("quiz.see"))
