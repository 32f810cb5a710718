"""A maintainer's panel of experts: who they are, what each was given, and how far it has got."""
