# http-parser 2.9.4, in its default strict mode.
name: http-parser
released: 2020-03-24 # The date of the tarball's files
license: MIT
difficulty: medium
source:
  debian: http-parser=2.9.4-5
  git: { url: https://github.com/nodejs/http-parser, ref: 2343fd6b5214b2ded2cdcf76de2bf60903bb90cd }
  sha256: 33611a17331bfd9ff12847e71644f2406afb997bff1b9343ebbea60f359b5842
files: [http_parser.c, http_parser.h]
probes:
  authority: { inputs: 200000 }
  request_line: { inputs: 200000 }
  status_line: { inputs: 200000 }

  names: { final: true, inputs: 2000 }
  header_limit: { final: true, inputs: 2000 }
  every_byte: { final: true, inputs: 20000 }
  url: { final: true, inputs: 1000000 }
  messages: { final: true, inputs: 1000000 }
  stream: { final: true, inputs: 2000000 }
workloads:
  requests:
    probe: stream
    inputs: 600
    draws:
      type: 0
      in:
        text: "GET /<items|users|search>/<1..99999>?page=<1..50> HTTP/1.1\r\nHost: <www|api>.example.com\r\n\
          User-Agent: Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/<100..140>.0\r\n\
          Accept: <text/html,application/xhtml+xml|application/json>\r\nAccept-Encoding: gzip, deflate\r\n\
          Cookie: session=<100000000000..999999999999>\r\nConnection: keep-alive\r\n\r\n"
        size: 8192
  chunked-responses:
    probe: stream
    inputs: 500
    draws:
      type: 1
      in:
        text: "HTTP/1.1 <200 OK|404 Not Found>\r\nContent-Type: application/json\r\nETag: \"<100000..999999>\"\r\n\
          Transfer-Encoding: chunked\r\n\r\nc\r\n{\"id\":<10000..99999>,\r\na\r\n\"ok\":true}\r\n0\r\n\r\n"
        size: 8192
