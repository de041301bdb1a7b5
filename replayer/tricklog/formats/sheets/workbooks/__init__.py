"""The cells of a workbook. Each kind is read a row at a time, so that a limit stops it early."""
