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
workloads:
  churn:
    probe: crowd
    inputs: 20
    draws:
      slots: max
      capacity: 2000
      hot_percent: 80
      listens: 1
      seed: any
      first: any
      stride: any
      length: max
      value: "row <1..99999>"
      charge: <1..4>
      ttl: <0|0|6>
      rounds: max
      round: <0|0|1|1|1|2|3>
      ticks: 2
      budget: 200
  natural-order:
    probe: crowd
    inputs: 15
    draws:
      slots: max
      capacity: max
      hot_percent: 80
      fold_case: 1
      numeric: 1
      seed: any
      first: any
      stride: any
      length: max
      value: "row <1..99999>"
      charge: 1
      rounds: max
      round: <0|1|1>
      calls: max
      call: any
      key_number: any
