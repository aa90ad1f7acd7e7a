"""A recipe's decisions, applied to items. The ledger records all that they do."""
