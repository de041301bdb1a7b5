"""Which card cost what, by best play with all cards face up."""
