"""Three-way merges of op lists, of files and of folders."""
