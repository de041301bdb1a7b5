"""One self-contained web page. It holds no rules: it shows steps that were worked out in Python."""
