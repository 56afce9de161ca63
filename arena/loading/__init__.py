"""TOML to engine values, with errors that name the fix.

`files` finds and reads. `parsing` holds a file to a pydantic `Model`, such as those of `schema`, and asks the
model's checks. `encounters` and `stats` build the scene. `lessons` and `adventures` have their own schemas.
"""
