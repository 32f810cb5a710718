"""An underwriter's desk: the junior, the class search, the tables and the manual."""
