# What `npm run bench` fuzzes. Each probe is one function of at most 63 bytes, so that libFuzzer can run it too.
name: bench
released: 2026-12-25
license: MIT
files: [c/*]
probes:
  trivial: { final: true }
  busy: { final: true }
