# Planted faults that change nothing that a caller can see, for `corpus audit`. The reasons are model-written.
81f8422207: The table doubles, but the hash keeps its width, so the new half is never used.
4e12e16913: Only a failed allocation aborts there, and such an input is excluded.
d035f75ac9: The encoder swaps two models that start alike, so every probability and every byte stays the same.
