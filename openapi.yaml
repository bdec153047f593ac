openapi: 3.0.3
info:
  title: Chirograph
  version: "1"
  license:
    name: MIT
  description: |
    Says whether what matters has changed between the JSON outputs of old and new code, or between an
    agreed contract and the copy to be signed. A comparison that finds differences answers 200.

    A JSON body is read whatever its `Content-Type` says, in UTF-8, or in UTF-16 with a byte
    order mark, plain or with `Content-Encoding` gzip, deflate, br or zstd. A trailing slash is allowed.
    Every reply has an `X-Request-Id`, which is the request's own if it brought one.
servers:
  - url: /
security:
  - bearer: []

paths:
  /mcp/compare:
    post:
      operationId: compareOutputs
      summary: Compare two JSON outputs
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/OutputsRequest" }
            example:
              oldOutput: { data: { id: 1 } }
              newOutput: { data: { id: "1" } }
      responses:
        "200":
          description: The differences.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/OutputsReport" }
              example:
                match: false
                diffCount: 1
                diffs: [{ path: $.data.id, oldValue: 1, newValue: "1" }]
        "400": { $ref: "#/components/responses/InvalidArgs" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/LimitExceeded" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/InternalError" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/Timeout" }

  /mcp/compare/batch:
    post:
      operationId: compareOutputsBatch
      summary: Summarise many pairs of JSON outputs
      description: |
        The body may have any length, and is compared as it arrives. `MAX_BODY_BYTES` limits each line,
        and `REQUEST_TIMEOUT` each silence. Blank lines are skipped. A bad line is counted and named,
        and the rest go on.
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema:
              type: string
              description: An optional first line that is a `BatchOptionsLine`, then one `BatchPair` a line.
            example: |
              {"options":{"ignore":["$.requestId"]}}
              {"id":"r1","oldOutput":{"price":1,"requestId":"a"},"newOutput":{"price":2,"requestId":"b"}}
          multipart/form-data:
            schema:
              type: object
              required: [pairs]
              properties:
                options: { type: string, description: "`OutputOptions` as JSON, before `pairs`. They win over an options line." }
                pairs: { type: string, format: binary, description: "The lines, which may be gzipped." }
      responses:
        "200":
          description: The summary.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchSummary" }
        "400": { $ref: "#/components/responses/InvalidArgs" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "413": { $ref: "#/components/responses/LimitExceeded" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/Unusable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/InternalError" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/Timeout" }

  /mcp/compare/documents:
    post:
      operationId: compareDocuments
      summary: Compare an agreed contract with the copy to be signed
      parameters:
        - name: format
          in: query
          description: The rendering. `html` and `docx` are redlines, the latter as tracked changes in a side's own Word file. `pdf` is a PDF side's own pages, marked.
          schema: { type: string, enum: [json, text, html, sarif, docx, pdf], default: json }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/DocumentsRequest" }
            example:
              base: { content_text: "## 1. Term\n\nTwo years.", format: md }
              candidate: { content_text: "## 1. Term\n\nThree years.", format: md }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/DocumentsForm" }
      responses:
        "200":
          description: The report, whatever the verdict.
          headers:
            X-Exit-Class:
              description: The verdict, in every rendering.
              required: true
              schema: { $ref: "#/components/schemas/Verdict" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Report" }
            text/plain:
              schema: { type: string }
            text/html:
              schema: { type: string }
            application/sarif+json:
              schema: { type: object, description: A SARIF 2.1.0 log. }
            application/vnd.openxmlformats-officedocument.wordprocessingml.document:
              schema: { type: string, format: binary }
            application/pdf:
              schema: { type: string, format: binary }
        "400": { $ref: "#/components/responses/InvalidArgs" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/LimitExceeded" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422": { $ref: "#/components/responses/Unusable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/InternalError" }
        "501": { $ref: "#/components/responses/OcrUnavailable" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/Timeout" }

  /mcp:
    post:
      operationId: mcp
      summary: Model Context Protocol
      description: |
        Streamable HTTP without sessions. A `tools/call` needs no `initialize`. The tools are
        `compare_files`, `compare_with_negotiation`, `compare_demo`, `compare_outputs` and
        `compare_outputs_batch`; `tools/list` gives their schemas. A JSON-RPC batch is refused.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/RpcRequest" }
            example: { jsonrpc: "2.0", id: 1, method: tools/call, params: { name: compare_demo } }
      responses:
        "200":
          description: The reply to a call. A tool's failure is a result with `isError`.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RpcReply" }
            text/event-stream:
              schema: { type: string, description: "Only for `subscriptions/listen`, which ends at once." }
        "202":
          description: A notification was accepted.
        "400":
          description: The message is not valid JSON-RPC, or the body could not be read.
          content:
            application/json:
              schema:
                oneOf:
                  - { $ref: "#/components/schemas/RpcReply" }
                  - { $ref: "#/components/schemas/Error" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404":
          description: An unknown method, from protocol revision 2026-07-28 on.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RpcReply" }
        "413": { $ref: "#/components/responses/LimitExceeded" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/InternalError" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/Timeout" }
    options:
      operationId: mcpPreflight
      summary: A browser's check before it calls from one of `ALLOWED_ORIGINS`
      security: []
      responses:
        "204":
          description: The origin may call.
        "403": { $ref: "#/components/responses/Forbidden" }

  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      responses:
        "200":
          description: The metrics.
          content:
            text/plain:
              schema: { type: string }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "429": { $ref: "#/components/responses/RateLimited" }

  /health:
    get:
      operationId: health
      summary: Whether the service is up
      security: []
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties:
                  status: { type: string, enum: [ok] }
                  version: { type: string }

  /openapi.yaml:
    get:
      operationId: specification
      summary: This specification
      security: []
      responses:
        "200":
          description: The specification.
          content:
            application/yaml:
              schema: { type: object }

  /:
    get:
      operationId: page
      summary: The web page
      security: []
      responses:
        "200":
          description: The page, whose files are under `/assets/`.
          content:
            text/html:
              schema: { type: string }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: "`API_KEY`, or a line of `API_KEY_FILE`."

  headers:
    RetryAfter:
      description: Seconds to wait.
      required: true
      schema: { type: integer }

  responses:
    InvalidArgs:
      description: "`INVALID_ARGS`: bad JSON, or a missing, unknown or mistyped argument."
      content: &error
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Unauthorized:
      description: "`UNAUTHORIZED`: no valid token."
      headers:
        WWW-Authenticate:
          required: true
          schema: { type: string, enum: [Bearer] }
      content: *error
    Forbidden:
      description: "`PATH_OUTSIDE_BASE_DIR` or `ORIGIN_NOT_ALLOWED`."
      content: *error
    UnknownEncoding:
      description: "`INVALID_ARGS`: the `Content-Encoding` is not one of those that `Accept-Encoding` lists."
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    LimitExceeded:
      description: "`LIMIT_EXCEEDED`: the message names the limit."
      content: *error
    Unusable:
      description: "`INPUT_NOT_FOUND`, `INPUT_MALFORMED`, `PDF_NO_TEXT_LAYER`, `NO_AGREED_ROUND` or `NOT_SIGNED_OFF`."
      content: *error
    RateLimited:
      description: "`RATE_LIMITED`: too many requests with this token, or too many wrong tokens from this address."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content: *error
    InternalError:
      description: "`INTERNAL_ERROR`."
      content: *error
    OcrUnavailable:
      description: "`OCR_UNAVAILABLE`: Tesseract, or its data for a language, is not installed."
      content: *error
    Busy:
      description: "`BUSY`: there is no room within `MEMORY_LIMIT` now."
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content: *error
    Timeout:
      description: "`TIMEOUT`: past `REQUEST_TIMEOUT`."
      content: *error

  schemas:
    Error:
      type: object
      required: [error, code]
      properties:
        error: { type: string, description: What is wrong and how to mend it. }
        code:
          type: string
          enum:
            - INVALID_ARGS
            - UNAUTHORIZED
            - PATH_OUTSIDE_BASE_DIR
            - ORIGIN_NOT_ALLOWED
            - NOT_FOUND
            - METHOD_NOT_ALLOWED
            - LIMIT_EXCEEDED
            - INPUT_NOT_FOUND
            - INPUT_MALFORMED
            - PDF_NO_TEXT_LAYER
            - OCR_UNAVAILABLE
            - NO_AGREED_ROUND
            - NOT_SIGNED_OFF
            - RATE_LIMITED
            - INTERNAL_ERROR
            - BUSY
            - TIMEOUT

    Value:
      description: Any JSON value. Numbers compare as exact decimals, and are echoed as written.
      nullable: true

    OutputsRequest:
      type: object
      description: Other members are ignored, with a warning if the name is near a real one.
      required: [oldOutput, newOutput]
      properties:
        oldOutput: { $ref: "#/components/schemas/Value" }
        newOutput: { $ref: "#/components/schemas/Value" }
        controlOutput:
          description: A second run of the old code. Where it differs from `oldOutput`, a new value of the form that the two share is noise.
          nullable: true
        options: { $ref: "#/components/schemas/OutputOptions" }

    OutputOptions:
      type: object
      description: A selector is a path, which may hold `*` and `..`, as in `$.items[*].etag` or `$..updatedAt`.
      additionalProperties: false
      properties:
        ignore: &ignore
          type: array
          description: Selectors of values that may differ or be missing.
          items: { type: string }
        rules: &rules
          type: array
          description: Where two rules disagree, the later one wins.
          items: { $ref: "#/components/schemas/OutputRule" }
        groups:
          type: object
          description: More options for the lines with that `group`, applied after the common ones. `""` is for pairs with no group.
          additionalProperties:
            type: object
            additionalProperties: false
            properties: { ignore: *ignore, rules: *rules }
        maxDiffs: { type: integer, minimum: 0, description: How many differences to list. }

    OutputRule:
      type: object
      description: "`unordered`, `key`, `align`, `anyKeys` and `form` hold for the selected values alone; the rest also for all beneath them."
      additionalProperties: false
      properties:
        path: { type: string, description: A selector. Without it the rule holds everywhere. }
        unordered: { type: boolean, description: Order is free; counts matter. }
        key: { type: array, items: { type: string }, description: Pair elements by these fields. }
        align: { type: boolean, description: "Keep the order, but count an inserted element as one difference." }
        tolerance: { type: number, minimum: 0, description: Numbers match within this distance. }
        relativeTolerance: { type: number, minimum: 0, description: Numbers match within this share of the larger magnitude. }
        dates: { type: boolean, description: RFC 3339 strings compare as instants. }
        timeTolerance: { type: number, minimum: 0, description: Instants match within this many seconds. Implies `dates`. }
        pattern: { type: string, description: Strings match if this RE2 expression matches the whole of each. }
        nullIsMissing: { type: boolean, description: "`null` matches an absent key, both ways." }
        embeddedJson: { type: boolean, description: "Strings that both hold a JSON object or array compare as JSON, in base64 and in a JSON Web Token too." }
        anyKeys: { type: boolean, description: "An object's values pair up whatever their keys; their number and content still count." }
        numericStrings: { type: boolean, description: Strings that both hold a number compare as numbers. }
        emptyIsNull: { type: boolean, description: "`[]` and `{}` match `null`." }
        allowAdded: { type: boolean, description: A key that only the new side has is no difference. }
        form: { $ref: "#/components/schemas/OutputForm" }

    OutputForm:
      type: object
      description: How the selected values may vary.
      additionalProperties: false
      properties:
        mask: { type: string, description: "An RE2 expression for the parts of a string that may differ: its groups, or else all that it matches." }
        seconds: { type: number, minimum: 0, description: Times in two strings match within this many seconds if they are spelled alike. }
        min: { type: number, description: Numbers match if both lie from `min` to `max`. }
        max: { type: number }
        integer: { type: boolean, description: With `min` and `max`; neither number may have a fraction. }
        boolean: { type: boolean, description: "`true` matches `false`." }
        nullable: { type: boolean, description: "`null` matches any value." }
        optional: { type: boolean, description: The key may be absent on either side. }
        keys: { type: string, description: Narrows `anyKeys` to the keys that this RE2 expression matches in whole. }

    Warnings:
      type: array
      description: Present only when needed, as for a selector that selected nothing or a field that seems misspelled.
      items: { type: string }

    OutputsReport:
      type: object
      required: [match, diffCount, diffs]
      properties:
        match: { type: boolean }
        diffCount: { type: integer, description: "The full count, even where `diffs` is cut short." }
        diffs:
          type: array
          items:
            type: object
            description: A side that lacks the value is left out; `null` is a value.
            required: [path]
            properties:
              path: { type: string, example: "$.items[0]['a.b']" }
              oldValue: { $ref: "#/components/schemas/Value" }
              newValue: { $ref: "#/components/schemas/Value" }
        noise:
          type: array
          description: The paths that `controlOutput` excused.
          items: { type: string }
        truncated: { type: boolean, description: Present where a list is cut short. }
        warnings: { $ref: "#/components/schemas/Warnings" }

    BatchOptionsLine:
      type: object
      required: [options]
      properties:
        options: { $ref: "#/components/schemas/OutputOptions" }

    BatchPair:
      type: object
      required: [oldOutput, newOutput]
      properties:
        id: { description: Echoed in the examples., nullable: true }
        group: { type: string, description: Noise is learned within a group., example: "GET /orders/{id}" }
        request:
          description: Marks a recorded line, whose outputs have a `status`. That is never excused, and 0 in `oldOutput` makes the line invalid.
          nullable: true
        oldOutput: { $ref: "#/components/schemas/Value" }
        newOutput: { $ref: "#/components/schemas/Value" }
        controlOutput: { $ref: "#/components/schemas/Value" }

    BatchSummary:
      type: object
      required: [match, total, matched, mismatched, invalid, paths, noise, errors, suggestedOptions]
      properties:
        match: { type: boolean, description: "True only with at least one pair, nothing mismatched or invalid, and no fault of the whole run, which `warnings` then names." }
        total: { type: integer }
        matched: { type: integer }
        mismatched: { type: integer }
        invalid: { type: integer }
        paths: &paths
          type: array
          description: "The paths that differ, with indexes folded to `[*]`, the commonest first."
          items:
            type: object
            required: [path, count, example]
            properties:
              path: { type: string }
              count: { type: integer, description: In pairs. }
              example:
                type: object
                required: [line]
                properties:
                  line: { type: integer }
                  id: { $ref: "#/components/schemas/Value" }
                  oldValue: { $ref: "#/components/schemas/Value" }
                  newValue: { $ref: "#/components/schemas/Value" }
                  truncated: { type: boolean, description: A long value was replaced by a string with its beginning. }
        groups:
          type: array
          description: Present if some line has a `group`. Those with the most mismatches come first.
          items:
            type: object
            required: [group, total, mismatched, paths]
            properties:
              group: { type: string }
              total: { type: integer }
              mismatched: { type: integer }
              paths: *paths
        noise:
          type: array
          description: The paths at which control outputs excused differences.
          items:
            type: object
            required: [path, count]
            properties:
              path: { type: string }
              count: { type: integer }
        errors:
          type: array
          items:
            type: object
            required: [line, error]
            properties:
              line: { type: integer }
              error: { type: string }
        suggestedOptions: { $ref: "#/components/schemas/OutputOptions" }
        truncated: { type: boolean, description: Present where a list is cut short. }
        warnings: { $ref: "#/components/schemas/Warnings" }

    DocumentsRequest:
      type: object
      description: Give exactly one of `base` and `negotiation`.
      required: [candidate]
      additionalProperties: false
      properties:
        base: { $ref: "#/components/schemas/SourceOrPath" }
        negotiation: { $ref: "#/components/schemas/Negotiation" }
        candidate: { $ref: "#/components/schemas/SourceOrPath" }
        require_signoffs: &require_signoffs { type: boolean, description: "Fail unless the negotiation's `signoffs.a` and `signoffs.b` are set." }
        strict: &strict { type: boolean, description: Typographic differences make the verdict substantive. }
        strict_cosmetic: &strict_cosmetic { type: boolean, description: Cosmetic differences make the verdict substantive. }
        ocr: &ocr { type: boolean, description: "Read scanned pages, and PNG, JPEG and TIFF files. Each such page stays unverified." }
        ocr_languages: &ocr_languages
          type: array
          description: Up to four of Tesseract's language codes. The default is `eng`.
          items: { type: string }
        only_clauses: &only_clauses
          type: array
          description: Report only clauses whose title holds one of these, in any letter case.
          maxItems: 1000
          items: { type: string }
        ignore_clauses: &ignore_clauses
          type: array
          description: Leave out clauses whose title holds one of these, in any letter case.
          maxItems: 1000
          items: { type: string }
        accept: &accept
          type: array
          description: Ids of edits, fills and unverified things that are to leave the verdict. They are listed in `summary.accepted`.
          maxItems: 1000
          items: { type: string }
        executed: &executed { type: boolean, description: "The candidate has been signed. Values and signatures on the base's blanks go to `summary.filled`." }
        detail: &detail { type: string, enum: [full, edits], description: "`edits` quotes only the changed sentences of each clause." }
        max_differences: &max_differences { type: integer, minimum: 1, description: "List only so many, the gravest. The verdict and counts stay whole." }
        include_human_report: &include_human_report { type: boolean, description: For MCP. Here it has no effect; use `?format=text`. }
        author: &author { type: string, maxLength: 255, default: Chirograph, description: Names the tracked changes of a Word redline. }

    DocumentsForm:
      type: object
      description: Give exactly one of `base` and `negotiation`. Repeat a field to give several clause patterns or ids.
      required: [candidate]
      additionalProperties: false
      properties:
        base: { type: string, format: binary }
        negotiation: { type: string, format: binary }
        candidate: { type: string, format: binary }
        base_encoding: { type: string, description: "The base's `encoding`, as in `Source`." }
        candidate_encoding: { type: string, description: "The candidate's `encoding`." }
        require_signoffs: *require_signoffs
        strict: *strict
        strict_cosmetic: *strict_cosmetic
        ocr: *ocr
        ocr_languages: *ocr_languages
        only_clauses: *only_clauses
        ignore_clauses: *ignore_clauses
        accept: *accept
        executed: *executed
        detail: *detail
        max_differences: *max_differences
        include_human_report: *include_human_report
        author: *author

    SourceOrPath:
      oneOf:
        - $ref: "#/components/schemas/Source"
        - { type: string, description: "Short for a `path`, which may be a `file://` URL." }

    Source:
      type: object
      description: Give exactly one of `path`, `content_base64` and `content_text`.
      additionalProperties: false
      properties:
        path: { type: string, description: A file within `COMPARE_MCP_BASE_DIR`. }
        content_base64: { type: string, format: byte }
        content_text: { type: string }
        format:
          type: string
          enum: [docx, pdf, md, txt]
          description: By default the content decides, then the name; `content_text` is `txt`.
        encoding:
          type: string
          description: Of a text file that is not UTF-8 and has no byte order mark, such as `windows-1252`, `macintosh` or `gb18030`. None is guessed.

    Negotiation:
      type: object
      description: Give exactly one of `path` and `content_json`.
      additionalProperties: false
      properties:
        path: { type: string, description: A file within `COMPARE_MCP_BASE_DIR`. }
        content_json:
          type: object
          required: [rounds]
          properties:
            status: { type: string, description: "With `converged`, `signed_off` or `finalized`, the last round is taken." }
            rounds:
              type: array
              description: Otherwise the last round that is `agreed`, or whose `clause_status` is all `agreed`.
              minItems: 1
              items:
                type: object
                properties:
                  text: { type: string, description: The contract in Markdown. }
                  agreed: { type: boolean }
                  clause_status: { type: object, additionalProperties: { type: string } }
            signoffs:
              type: object
              properties:
                a: { type: string }
                b: { type: string }

    Verdict:
      type: string
      enum: [clean, cosmetic, typographic, filled, substantive, moved]

    Report:
      type: object
      required: [ok, exit_class, exit_code, base, candidate, summary, differences, warnings]
      properties:
        ok: { type: boolean, description: True only when `exit_code` is 0. }
        exit_class: { $ref: "#/components/schemas/Verdict" }
        exit_code: { type: integer, enum: [0, 2, 3, 4, 5], description: "0 clean, 2 substantive, 3 cosmetic or typographic, 4 moved, 5 filled." }
        base: { $ref: "#/components/schemas/Side" }
        candidate: { $ref: "#/components/schemas/Side" }
        summary: { $ref: "#/components/schemas/Summary" }
        differences:
          type: array
          items: { $ref: "#/components/schemas/Difference" }
        warnings:
          type: array
          items: { type: string }

    Side:
      type: object
      required: [path, format, lossiness, clauses_total, detection_tier, track_changes, sha256, set_aside, unverified]
      properties:
        path: { type: string, description: "The path or the uploaded file's name, as given; or `<inline:base>` and the like." }
        format: { type: string, enum: [docx, pdf, image, markdown, text, negotiation] }
        lossiness: { type: string, enum: [none, extracted] }
        clauses_total: { type: integer }
        detection_tier: { type: string, description: How the clauses were found. }
        negotiation_resolution: { type: string, enum: [status, per_round_agreed, clause_status] }
        sha256: { type: string, pattern: "^[0-9a-f]{64}$", description: "Of the file, or of a negotiation's agreed text." }
        track_changes:
          type: array
          description: Pending tracked changes, which are read as accepted.
          items:
            type: object
            required: [op, text, author, date]
            properties:
              op: { type: string, enum: [ins, del] }
              text: { type: string }
              author: { type: string }
              date: { type: string }
        comments:
          type: array
          description: Present on a Word side.
          items:
            type: object
            required: [author, date, text, label, quote]
            properties:
              author: { type: string }
              date: { type: string }
              text: { type: string }
              label: { type: string, description: The finest numbered unit that it stands in. }
              quote: { type: string, description: "The wording that it is on, up to 200 characters." }
        set_aside:
          type: array
          description: What was read and not compared, and the rule that says why.
          items:
            type: object
            required: [rule, text, count]
            properties:
              rule: { type: string }
              text: { type: string }
              count: { type: integer }
        unverified:
          type: array
          description: What can be seen and could not be read or matched. Each blocks until it is accepted.
          items: { $ref: "#/components/schemas/Unverified" }
        signatures:
          type: array
          description: A PDF's digital signatures. Their digests are checked, offline; whether a signer is to be trusted is not.
          items:
            type: object
            required: [signer, time, intact, covers_whole_file]
            properties:
              signer: { type: string }
              time: { type: string, description: "As the signature claims it, in RFC 3339; or empty." }
              intact: { type: boolean }
              covers_whole_file: { type: boolean }

    Unverified:
      type: object
      required: [id, page, reason]
      properties:
        id: { type: string, description: For `accept`. }
        page: { type: integer, nullable: true }
        reason: { type: string }
        label: { type: string, description: The finest numbered unit that it stands in. }
        box: &box { type: array, items: { type: number }, minItems: 4, maxItems: 4, description: "Left, top, right and bottom, in points from the page's top left corner." }

    Fill:
      type: object
      required: [id, caption, value, page]
      properties:
        id: { type: string, description: For `accept`. }
        caption: { type: string, description: The base's words beside the blank. }
        value: { type: string, nullable: true, description: Null for a picture or ink. }
        page: { type: integer, nullable: true }
        box: *box

    Summary:
      type: object
      required: [clauses_total, clauses_changed, clauses_moved, clauses_added, clauses_removed, suppressed_by_filter, differences, renumbered, edits, clauses_blocking, unverified, filled, suppressed, accepted]
      properties:
        clauses_total: { type: integer, description: Of the larger side. }
        clauses_changed: { type: integer, description: "Cosmetic, typographic and substantive." }
        clauses_moved: { type: integer }
        clauses_added: { type: integer }
        clauses_removed: { type: integer }
        edits: { type: integer, description: The edits that block. }
        clauses_blocking: { type: integer, description: The differences that hold those edits. }
        unverified: { type: integer, description: The unverified entries of both sides. }
        filled:
          type: array
          description: With `executed`, what was added in signing.
          items: { $ref: "#/components/schemas/Fill" }
        untracked:
          type: array
          description: >-
            Present where the candidate has tracked changes: the edits between the base and the candidate with those rejected.
            A clause that moved is one, with its title and an empty `id`. No filter or `accept` shortens the list.
          items: { $ref: "#/components/schemas/Edit" }
        turn:
          type: object
          description: Present with `untracked`. It counts the edits that were tracked, and those that were not.
          required: [tracked, untracked]
          properties:
            tracked: { type: integer }
            untracked: { type: integer }
        suppressed_by_filter: { type: integer }
        suppressed:
          type: array
          description: The differences that a filter dropped.
          items:
            type: object
            required: [clause_title, class]
            properties:
              clause_title: { type: string }
              class: { type: string }
        accepted:
          type: array
          description: What `accept` took out of the verdict. Each is an edit with its clause, a fill, or an unverified thing with its side.
          items:
            type: object
            required: [id]
            properties:
              id: { type: string }
              clause_title: { type: string }
              edit: { $ref: "#/components/schemas/Edit" }
              fill: { $ref: "#/components/schemas/Fill" }
              side: { type: string, enum: [base, candidate] }
              unverified: { $ref: "#/components/schemas/Unverified" }
        differences:
          type: object
          required: [cosmetic, typographic, substantive, added, removed, moved]
          properties:
            cosmetic: { type: integer }
            typographic: { type: integer }
            substantive: { type: integer }
            added: { type: integer }
            removed: { type: integer }
            moved: { type: integer }
        renumbered:
          type: array
          items:
            type: object
            required: [base, candidate]
            properties:
              base: { type: string }
              candidate: { type: string }

    Difference:
      type: object
      description: An index or text is null on a side that lacks the clause.
      required: [class, clause_title, clause_index_base, clause_index_candidate, base, candidate, edits]
      properties:
        class: { type: string, enum: [cosmetic, typographic, substantive, added, removed, moved] }
        clause_title: { type: string }
        clause_index_base: { type: integer, nullable: true, description: From 1; 0 for text outside the clauses. }
        clause_index_candidate: { type: integer, nullable: true }
        base: { type: string, nullable: true }
        candidate: { type: string, nullable: true }
        edits:
          type: array
          items: { $ref: "#/components/schemas/Edit" }

    Edit:
      type: object
      description: Only the words that changed. `before` and `after` are their context.
      required: [id, op, base, candidate, kind, label, page_base, page_candidate, before, after]
      properties:
        id: { type: string, description: "A digest of the edit and the words around it, the same in every run. For `accept`." }
        op: { type: string, enum: [insert, delete, replace] }
        base: { type: string }
        candidate: { type: string }
        kind: { type: string, enum: [number, date, negation, modal, reference, lookalike, defined_term, moved, wording, spacing, emphasis] }
        label: { type: string, description: The finest numbered unit., example: 7.2(a) }
        in: { type: string, enum: [note, text box], description: Absent for the running text. }
        page_base: { type: integer, nullable: true }
        page_candidate: { type: integer, nullable: true }
        before: { type: string }
        after: { type: string }
        note: { type: string, description: "Present where the words do not show what differs, as in \"no longer underlined\". It is for people to read." }
        doubtful: { type: boolean, description: Present on an edit of a scan that may be a misreading. }
        tracked: { type: boolean, description: Present where the candidate shows all of the edit as tracked changes. }
        author: { type: string, description: Who tracked it. }
        date: { type: string, description: "When, as the file gives it." }

    RpcRequest:
      type: object
      required: [jsonrpc, method]
      properties:
        jsonrpc: { type: string, enum: ["2.0"] }
        id: { oneOf: [{ type: string }, { type: integer }] }
        method: { type: string }
        params: { type: object }

    RpcReply:
      type: object
      required: [jsonrpc, id]
      properties:
        jsonrpc: { type: string, enum: ["2.0"] }
        id: { description: "The call's, or null where that could not be read.", nullable: true }
        result: { type: object }
        error:
          type: object
          required: [code, message]
          properties:
            code: { type: integer }
            message: { type: string }
            data: { $ref: "#/components/schemas/Value" }
