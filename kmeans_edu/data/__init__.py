"""The course's data sets, and the way from a file of your own to its clusters."""
