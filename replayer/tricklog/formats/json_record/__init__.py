"""Records as JSON: the same lines as the notation, described by schemas/record.schema.json."""
