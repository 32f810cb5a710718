"""SEV-02: a Pareto curve fitted to large property losses."""
