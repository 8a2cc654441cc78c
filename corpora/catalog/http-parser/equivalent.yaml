# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
0eedf2aff5: The count was zeroed after the chunk's size, and a chunk's data is not counted.
bb5a73270d: That state needs a value, and this branch is for a header that has none yet.
543c41aaf2: The field gets a spare bit that is never set.
