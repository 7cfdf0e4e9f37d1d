"""From a table to points: the role of each column, and the treatment that makes it features."""
