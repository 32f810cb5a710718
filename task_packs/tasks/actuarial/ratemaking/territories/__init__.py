"""PRC-01: territory relativities by the adjusted pure premium method."""
