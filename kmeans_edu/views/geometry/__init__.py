"""Where things fall on a panel."""
