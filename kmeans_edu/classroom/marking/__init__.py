"""What `mark` opens: written answers one at a time. Start at `desk`."""
