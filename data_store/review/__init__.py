"""What reviewers record: judgements, flags, overrides and links."""
