"""CLM-02: litigation rate and severity by accident year."""
