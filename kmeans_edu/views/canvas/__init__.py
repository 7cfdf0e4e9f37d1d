"""The browser's side of a widget: the script, what it is sent, and what it sends back."""
