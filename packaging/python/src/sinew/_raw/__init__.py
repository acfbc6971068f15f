"""The C ABI as Python sees it.

`abi` declares every struct and export. Values are checked and converted as they cross, by their C
type: floats to fixed point, and integers to their width. Before a call is made, `borrows` follows
every pointer that it takes, and holds each count to the memory behind it. So a module above that
miscounts, or is raced by another thread, gets an `Error`, as long as it passes `Memory` and never
an address.
"""
