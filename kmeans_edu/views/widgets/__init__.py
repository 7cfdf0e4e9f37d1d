"""A file for each topic's widgets. `km.widgets` offers all that they list in `__all__`."""
