"""Who is ahead: in a night, and over a season."""
