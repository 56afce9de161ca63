"""The model-written lines that the reader learns from, and the code that trains it. Play needs none of it."""
