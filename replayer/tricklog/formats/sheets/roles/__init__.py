"""Give each column its role: from its heading and its values, or as --columns states it."""
