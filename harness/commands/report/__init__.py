"""``report``: draw a result folder's page and figures again."""
