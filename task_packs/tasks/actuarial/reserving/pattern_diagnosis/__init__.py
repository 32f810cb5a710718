"""RSV-02: development pattern diagnosis."""
