"""Our JSON game file, read and written."""
