"""The yardstick for a class: the default run, with autograd and Altair in the page script.

It is given every advantage that costs no design: cached data, one thread, ten redraws and no
evaluation, baselines or samples.
"""

import altair as alt
import pandas as pd
import streamlit as st
import torch

from benchmarks.plain import plain_run
from ventana.core.experiments.training import Training
from ventana.core.settings import read_link

torch.set_num_threads(1)
if "seed" in st.query_params:
    training = Training.of(read_link("training", seed=st.query_params["seed"]).settings)
    chart, losses = st.empty(), []
    for step, loss in enumerate(plain_run(training), 1):
        losses.append({"step": step, "loss": loss})
        if step % (training.recipe.steps // 10) == 0:
            curve = alt.Chart(pd.DataFrame(losses)).mark_line().encode(x="step", y="loss")
            chart.altair_chart(curve)
    st.container(key="result").write(loss)
