"""Score sheets: cells from a file, then tables with headings, then records."""
