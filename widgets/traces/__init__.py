"""What a taker did, step by step."""
