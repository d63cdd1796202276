"""Notes in and out of files: JSON Lines, CSV and whole backups."""
