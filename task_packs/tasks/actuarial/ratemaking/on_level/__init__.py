"""PRC-02: on-level earned premium by the parallelogram method."""
