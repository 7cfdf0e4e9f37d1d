collect_ignore = ["stored"]  # Users' files, among them notebooks that are wrong on purpose.
