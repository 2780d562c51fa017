"""Pictures, tables and files, shared by every lesson."""
