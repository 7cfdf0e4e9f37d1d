"""From a file to a table: its cells (grid), where the table is (layout), and what it holds."""
