"""The learner's own copy of the course: making it, opening it, and reading what is solved."""
