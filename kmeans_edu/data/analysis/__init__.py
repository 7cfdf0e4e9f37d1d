"""From a table to clusters, and what sets each one apart."""
