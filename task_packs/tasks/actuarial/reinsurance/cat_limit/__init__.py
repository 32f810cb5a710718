"""REI-01: the catastrophe reinsurance limit to buy."""
