"""What `grade` does, from a pile of files to points and feedback. Start at `command`."""
