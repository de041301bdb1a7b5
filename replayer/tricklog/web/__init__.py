"""A club night in the browser. It holds no rule, no draw and no scoring: only who may ask for what, and pages."""
