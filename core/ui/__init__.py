"""The page frame, controls, charts and views: the only Streamlit code in core."""
