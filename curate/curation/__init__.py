"""Exclusions and the error policy, applied to items. The ledger records all that they do."""
