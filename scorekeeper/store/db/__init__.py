"""The database itself: connections, faults, tables, migrations and backups."""
