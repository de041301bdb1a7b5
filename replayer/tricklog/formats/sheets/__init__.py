"""Score sheets, all read one way: cells, tables, the roles of columns, facts, and then records."""
