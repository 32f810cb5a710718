"""PRC-06: a loss elimination ratio and deductible relativity."""
