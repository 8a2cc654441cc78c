# An interpreter and its command line, model-written for this project. reference/ holds a translation that solves it.
name: trivet
released: 2026-12-26
license: MIT
difficulty: hard
files: [c/*.c, c/*.h]
cflags: [-lm]
probes:
  number: { inputs: 200000 }
  value: { inputs: 100000 }
  format: { inputs: 200000 }
  operators: { inputs: 200000 }
  lexer: { inputs: 100000 }
  compiler: { inputs: 100000 }
  machine: { inputs: 30000 }

  limits: { final: true, program: true, stderr: true, inputs: 1000 }
  command: { final: true, program: true, stderr: true, inputs: 30000 }
  numbers: { final: true, program: true, stderr: true, inputs: 100000 }
  programs: { final: true, program: true, stderr: true, inputs: 200000 }
  script: { final: true, program: true, stderr: true, inputs: 200000 }
