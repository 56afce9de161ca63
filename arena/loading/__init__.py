"""TOML to engine values, with errors that name the fix.

`files` finds and reads, `parsing` holds a file to a model of `schema`, and `encounters` builds the scene.
"""
