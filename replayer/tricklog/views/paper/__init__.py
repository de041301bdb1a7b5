"""An event on paper: seating, players' cards, score sheets and results."""
