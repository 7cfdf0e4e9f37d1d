"""The course's exercises: a folder for each lesson, and in it a file for each exercise."""
