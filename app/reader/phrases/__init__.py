"""The grammar behind noun phrases, amounts, costs and resolutions."""
