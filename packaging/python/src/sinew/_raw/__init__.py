"""The C ABI as Python sees it.

`abi` declares every struct and export. Values are checked and converted as they cross, by their C
type: floats to fixed point, and integers to their width. What this layer cannot know is how many
elements a function expects behind a pointer. The modules above it see to that.
"""
