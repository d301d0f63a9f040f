"""The yardstick for a class: the default run, with autograd and Altair in the page script.

It draws the same three curves, ten times, and ends with the same three losses. It has our data
code and one torch thread, both of which help it, and no baselines, embeddings or samples.
"""

import altair as alt
import pandas as pd
import streamlit as st
import torch

from benchmarks.plain import plain_run
from ventana.core.experiments.training import CURVE_WINDOWS, Training
from ventana.core.settings import read_link

torch.set_num_threads(1)
if "seed" in st.query_params:
    training = Training.of(read_link("training", seed=st.query_params["seed"]).settings)
    parts = {
        part: tuple(map(torch.from_numpy, windows.cut(training.recipe.net.block)))
        for part, windows in training.split.dataset.windows.items()
    }
    chart, rows = st.empty(), []
    for step, (loss, loss_on) in enumerate(plain_run(training), 1):
        rows.append({"step": step, "curve": "minibatch", "loss": loss})
        if step % (training.recipe.steps // 10) == 0:
            for part, size in CURVE_WINDOWS.items():
                with torch.no_grad():
                    sampled = loss_on(*(tensor[:size] for tensor in parts[part])).item()
                rows.append({"step": step, "curve": part, "loss": sampled})
            curves = alt.Chart(pd.DataFrame(rows)).mark_line()
            chart.altair_chart(curves.encode(x="step", y="loss", color="curve"))
    with torch.no_grad():
        st.container(key="result").write({part: loss_on(*parts[part]).item() for part in parts})
