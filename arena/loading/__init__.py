"""TOML to engine values, with errors that name the fix.

`files` finds and reads. `parsing` holds a file to a `Model`, such as those of `schema`, and asks the model's
checks. `encounters` builds the scene. `lessons` and `adventures` have schemas and checks of their own.
"""
