"""Values to plotly figures. Nothing here imports Streamlit."""
