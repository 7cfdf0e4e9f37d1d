"""The Python that runs in the page's worker, in the place of Jupyter's kernel."""
