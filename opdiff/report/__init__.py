"""Results as text, through the templates, and as JSON."""
