"""Files as op lists: the format, the shape and the dialect put together."""
