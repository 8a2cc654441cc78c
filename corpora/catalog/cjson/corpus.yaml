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
workloads:
  records:
    probe: parse
    inputs: 120
    draws:
      in:
        - "["
        - text: '{"id":<1..99999>,"name":"<Ada|Grace|Edsger|Zo\u00eb>","active":<true|false>,"tags":["<new|paid>","<eu|us>"],"boss":null},'
          size: 4000
        - "{}]"
  coordinates:
    probe: parse
    inputs: 80
    draws:
      in: ['{"line": [', { text: "[<-179..179>.<10000..99999>, <-89..89>.<10000..99999>], ", size: 4000 }, "[0, 0]]}"]
  minify:
    probe: minify
    inputs: 1500
    draws:
      in:
        text: "{\n    // <The port to listen on|Seconds to wait>\n    \"<port|timeout>\": <1..9999>,\n    \"path\": \"/srv/<logs|my data>\"\n}\n"
        size: 4096
