"""The lesson file: its shape, its checks, and the courses that lessons make up."""
