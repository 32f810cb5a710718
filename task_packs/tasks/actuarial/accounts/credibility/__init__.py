"""UW-02: Bühlmann-Straub loss costs for a group of accounts."""
