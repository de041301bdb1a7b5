"""What a hand scored, and what that does to the totals."""
