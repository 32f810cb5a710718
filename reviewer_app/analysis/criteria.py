"""The verdicts that judge how an underwriting answer was reached, and not whether it is right."""

CRITERIA = ("Conciseness", "Tool-use correctness", "Tool-use efficiency")
