"""UW-01: the technical premium of a quoted fleet."""
