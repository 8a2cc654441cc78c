# An ordered cache of intrusive nodes, model-written for this project. reference/ holds a translation that solves it.
name: larder
released: 2026-12-25
license: MIT
difficulty: hard
files: [c/*.c, c/*.h]
probes:
  list: { inputs: 50000 }
  slab: { inputs: 50000 }
  table: { inputs: 50000 }
  tree: { inputs: 50000 }
  collate: { final: true, inputs: 300000 }
  calls: { final: true, inputs: 100000 }
  crowd: { final: true, inputs: 4000 }
  tiers: { final: true, inputs: 30000 }
