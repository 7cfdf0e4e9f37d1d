"""Settings and tellings that several figures and widgets share."""
