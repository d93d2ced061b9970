"""What `--fix` and `--accept` write."""
