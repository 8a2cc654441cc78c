# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
0ce0e2b91d: The number is only logged, and printing is ignored.
