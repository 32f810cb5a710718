"""The results as a file: HTML, XLSX or JSON."""
