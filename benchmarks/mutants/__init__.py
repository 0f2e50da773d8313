"""Mutation analysis: how many mechanical slips in a right solution the harness catches."""
