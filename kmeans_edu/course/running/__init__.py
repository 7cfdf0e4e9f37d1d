"""Read a saved notebook, run its code in another process, and judge what comes back."""
