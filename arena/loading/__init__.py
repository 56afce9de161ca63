"""TOML to engine values, with errors that name the fix."""
