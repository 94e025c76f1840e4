"""The Streamlit app. docs/architecture.md says how its parts fit."""
