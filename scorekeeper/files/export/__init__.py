"""Downloads: PDF, XLSX, CSV, picture and text."""
