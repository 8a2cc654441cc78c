# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
00484342bf: The flag is only tested for being zero.
