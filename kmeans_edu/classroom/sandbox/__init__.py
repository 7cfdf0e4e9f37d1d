"""Where students' code runs: `bubblewrap` from the outside, `supervisor` from the inside."""
