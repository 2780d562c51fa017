"""What a notebook of your own can show: tables.py for tables, and code.py for a module's code."""
