"""What `assign` makes: an assignment's settings, and the notebooks to hand out."""
