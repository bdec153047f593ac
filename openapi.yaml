openapi: 3.1.0
info:
  title: Chirograph
  version: "1"
paths: {}
