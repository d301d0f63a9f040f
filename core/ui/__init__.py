"""The page frame, controls, charts and views: the only Streamlit code in core."""

import os

# Torch reads this when it loads. The cores belong to the workers, so the pages get one thread.
os.environ["OMP_NUM_THREADS"] = "1"
