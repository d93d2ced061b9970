"""Two op lists, or two releases, to the changes between them."""
