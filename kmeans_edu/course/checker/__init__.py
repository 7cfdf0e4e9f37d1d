"""What stands behind `check`: try an answer, name the likely cause, and give a verdict."""
