"""Pictures, tables, panels and exports, shared by every lesson."""
