"""Drive the engine through a record: names and options, who held what, scores and totals."""
