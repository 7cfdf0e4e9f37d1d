"""The files that Canvas, Moodle, Gradescope and nbgrader give and take."""
