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
# Only `command` can raise the limit on steps. Its words 13 and 8 are -s20000 and -e, and -2 draws a text.
workloads:
  arithmetic:
    probe: command
    inputs: 40
    draws:
      count: 3
      word#1: 13
      word#2: 8
      word#3: -2
      text: >-
        to gcd(a, b) { if b == 0 { give a } give gcd(b, a % b) }
        let sum = 0 each n in range(1, 150) { set sum = sum + gcd(<1000..99999>, n) * sqrt(n) } say(sum)
  sort-and-format:
    probe: command
    inputs: 20
    draws:
      count: 3
      word#1: 13
      word#2: 8
      word#3: -2
      text: >-
        to mix(n) { give n * <100..999> % 1009 / 7.0 }
        each round in range(0, 4) { each x in sort(map(range(0, 200), mix)) { say(format("%8.3f %g", x, x)) } }
  report:
    probe: script
    inputs: 50
    draws:
      source: { file: seeds/script/report }
      input: { text: "<tea|milk|bread|cheese>,<1..99>.<10..99>\n", size: 400 }
