# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
f5a224c28e: The run is only tested for being above zero until a chunk sets it.
