"""Optional layers over the same tokens and nodes: word senses, semantic roles and relations."""
