"""Items, keys, attempts and verdicts: taking them in, and reading them back."""
