"""The two ways to ask an endpoint. The rest of the harness sees only Chat Completions' shapes."""
