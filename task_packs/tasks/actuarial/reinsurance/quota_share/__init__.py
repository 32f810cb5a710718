"""REI-02: the expected cost of a quota share."""
