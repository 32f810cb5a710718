"""One module for each format. Every `Format` or `ZipFormat` here is found without being listed."""
