"""The yardstick for clicks and start-up: a Streamlit page with one button and one chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.button("Again")
x, y = np.random.default_rng().random((2, 100))
st.plotly_chart(go.Figure(go.Scatter(x=x, y=y, mode="markers")), key="chart")
