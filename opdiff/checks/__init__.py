"""Questions asked of op lists and diffs: graphs, coverage, the release gate and lint."""
