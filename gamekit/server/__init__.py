"""Serves notebooks through Voila and JupyterLab."""
