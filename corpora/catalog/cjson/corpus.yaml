# cJSON 1.7.15, with its utilities for JSON Pointer, Patch and Merge Patch.
name: cjson
released: 2021-08-25 # CHANGELOG.md
license: MIT
difficulty: hard
source:
  debian: cjson=1.7.15-1
  git: { url: https://github.com/DaveGamble/cJSON, ref: d348621ca93571343a56862df7de4ff3bc9b5667 }
  sha256: e925a264ad1ad917e9a6d2cee01cb6e408f10b21a4e11f27e474e6de8697cd25
files: [cJSON.c, cJSON.h, cJSON_Utils.c, cJSON_Utils.h]
# A NaN is cast to an int that no probe emits.
waive: [float-cast-overflow]
probes:
  read_number: { inputs: 200000 }
  read_string: { inputs: 200000 }
  write_number: { inputs: 50000 }
  write_string: { inputs: 100000 }

  nesting: { final: true, inputs: 1000 }
  minify: { final: true, inputs: 300000 }
  parse: { final: true, inputs: 1000000 }
  build: { final: true, inputs: 300000 }
  edit: { final: true, inputs: 300000 }
  chained: { final: true, inputs: 5000 }
  pointer: { final: true, inputs: 300000 }
  patch: { final: true, inputs: 500000 }
  diff: { final: true, inputs: 300000 }
