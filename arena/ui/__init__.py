"""The consoles: prompt_toolkit, plain and JSON. They show what a game says and pass on what is typed."""
