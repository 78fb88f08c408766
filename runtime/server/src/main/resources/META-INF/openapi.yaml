openapi: 3.1.0
info:
  title: Assay
  description: Scores LLM output with the numbers of the reference tools.
  version: "1"
paths:
  /v1/score:
    post:
      operationId: score
      summary: Score rows
      requestBody:
        required: true
        description: At most 10 MiB of UTF-8.
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Request"}
            example:
              metrics: [bleu, "rougeL:stem=true"]
              rows:
                - {prediction: The ferry leaves at nine., references: [The ferry sails at nine.]}
      responses:
        "200":
          description: The report.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Report"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "408": {$ref: "#/components/responses/Error"}
        "413": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        "500": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}
  /v1/metrics:
    get:
      operationId: metrics
      summary: List the installed metrics with their options
      responses:
        "200":
          description: What is installed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Catalogue"}
        "401": {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "The value of ASSAY_TOKEN, when that is set."}
  responses:
    Error:
      description: What went wrong, and the remedy. A 429 also has a Retry-After header.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    # The server fills in MetricSpec, and the other fields of Row, from the installed metrics.
    MetricSpec: {type: string}
    Request:
      type: object
      required: [rows]
      additionalProperties: false
      properties:
        metrics:
          type: array
          description: Without this, the rows' fields decide.
          items: {$ref: "#/components/schemas/MetricSpec"}
        rows:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/Row"}
        per_row: {type: boolean, default: false, description: "Adds each row's scores."}
        by: {type: string, description: Adds scores for each value of this field.}
        ci: {type: boolean, default: false, description: Adds seeded 95% bootstrap intervals.}
        on_error: {type: string, enum: [fail, skip], default: fail, description: What a bad row does.}
        columns:
          type: object
          description: Where a field is, by the field's name. A path such as outputs[0].text reaches into nested JSON.
          additionalProperties: {type: string}
    Row:
      type: object
      description: One model output with what it is judged against. Each metric needs only some of the fields.
      properties:
        id: {type: [string, number], description: Copied to per_row.}
        prediction: {type: string}
        references:
          type: [string, array]
          items: {type: [string, "null"]}
        logprobs: {type: [array, object], description: "Natural logs, or the logprobs of an OpenAI or vLLM reply."}
        probs:
          type: array
          items: {type: [number, "null"]}
        prompt: {type: string, description: Context that perplexity does not score.}
        ranking:
          type: array
          description: Ids or answers, best first.
          items: {type: [string, number]}
        scores:
          type: object
          description: The score of each id.
          additionalProperties: {type: number}
        relevant:
          type: [array, object]
          description: The relevant ids, or the grade of each id.
          items: {type: [string, number]}
          additionalProperties: {type: number}
    Report:
      type: object
      required: [schema, rows, skipped, metrics, warnings]
      properties:
        schema: {type: integer, const: 1}
        rows: {type: integer, description: Rows read and not skipped.}
        skipped: {type: integer}
        metrics: {$ref: "#/components/schemas/Results"}
        groups:
          type: object
          additionalProperties:
            type: object
            required: [rows, metrics]
            properties:
              rows: {type: integer}
              metrics: {$ref: "#/components/schemas/Results"}
        columns:
          type: object
          description: The fields that were found under another name, with that name.
          additionalProperties: {type: string}
        warnings:
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        per_row:
          type: array
          items:
            type: object
            description: A score under KEY, and each other value under KEY.NAME.
            required: [row]
            properties:
              row: {type: integer, minimum: 1}
              id: {}
            additionalProperties: {$ref: "#/components/schemas/Figure"}
    Results:
      type: object
      description: By the spec's `as` name, else by the metric's id.
      additionalProperties:
        type: object
        required: [score, values]
        properties:
          signature: {type: string, description: A spec that reproduces the score. Groups leave it out.}
          score: {$ref: "#/components/schemas/Figure"}
          ci95:
            type: array
            minItems: 2
            maxItems: 2
            items: {$ref: "#/components/schemas/Figure"}
          values:
            type: object
            additionalProperties: {$ref: "#/components/schemas/Figure"}
    Figure: {type: [number, "null"], description: Null where it is undefined or not finite.}
    Warning:
      type: object
      required: [code, count, rows, message]
      properties:
        code: {type: string}
        count: {type: integer}
        rows:
          type: array
          description: The first of the rows concerned.
          items: {type: integer}
        message: {type: string}
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code:
              type: string
              examples: [bad-request, bad-input, bad-row, unauthorized, not-found, timeout, too-large, overloaded, failed, stopping]
            message: {type: string}
            row: {type: integer, minimum: 1, description: "The row at fault, if there is one."}
    Catalogue:
      type: object
      required: [schema, metrics, shorthands]
      properties:
        schema: {type: integer, const: 1}
        metrics:
          type: array
          items: {$ref: "#/components/schemas/Metric"}
        shorthands:
          type: object
          additionalProperties:
            type: array
            items: {type: string}
    Metric:
      type: object
      required: [id, summary, rev, range, higher_is_better, required_fields, optional_fields, options]
      properties:
        id: {type: string}
        summary: {type: string}
        rev: {type: integer}
        range:
          type: array
          items: {$ref: "#/components/schemas/Figure"}
        higher_is_better: {type: boolean}
        required_fields:
          type: array
          items: {type: string}
        optional_fields:
          type: array
          items: {type: string}
        options:
          type: array
          items:
            type: object
            required: [name, description, accepts]
            properties:
              name: {type: string}
              description: {type: string}
              accepts: {type: string}
              default: {type: string}
