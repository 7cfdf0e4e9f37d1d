"""Simulated tables whose number of groups is known. Each kind draws one from a random generator."""
