"""Rules: small programs over ops, which the core lowers to steps that any backend can spell."""
