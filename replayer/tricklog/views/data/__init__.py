"""Views for programs and spreadsheets: JSON and CSV."""
