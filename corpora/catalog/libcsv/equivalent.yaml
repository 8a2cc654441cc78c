# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
6a751b54e7: It stores back the values that were just loaded.
8b5fdc8d91: The flag is only tested for being zero.
