"""How a spreadsheet is laid out: its headers, and whose each cell is."""
