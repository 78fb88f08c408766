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
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses:
        "200":
          description: The report, also when a gate fails.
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
        "504": {$ref: "#/components/responses/Error"}
  /v1/compare:
    post:
      operationId: compare
      summary: Test systems against the first
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses:
        "200":
          description: The comparison, also when a gate fails.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comparison"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "408": {$ref: "#/components/responses/Error"}
        "413": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        "500": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}
        "504": {$ref: "#/components/responses/Error"}
  /v1/rank:
    post:
      operationId: rank
      summary: Sort systems, and test every pair
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses:
        "200":
          description: The ranking, also when a gate fails.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Ranking"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "408": {$ref: "#/components/responses/Error"}
        "413": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        "500": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}
        "504": {$ref: "#/components/responses/Error"}
  /v1/agree:
    post:
      operationId: agree
      summary: Measure how well metrics agree with the labels in the field that human names
      requestBody: {$ref: "#/components/requestBodies/Request"}
      responses:
        "200":
          description: The agreement.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Agreement"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "408": {$ref: "#/components/responses/Error"}
        "413": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        "500": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}
        "504": {$ref: "#/components/responses/Error"}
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
  requestBodies:
    Request:
      required: true
      description: At most 10 MiB of JSON in UTF-8, which may have a Content-Encoding of gzip. Larger inputs go as files.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Request"}
          example:
            metrics: [bleu, "rougeL:stem=true"]
            rows:
              - {prediction: The ferry leaves at nine., references: [The ferry sails at nine.]}
        multipart/form-data:
          schema:
            type: object
            required: [file]
            properties:
              file: {$ref: "#/components/schemas/Files"}
              references: {$ref: "#/components/schemas/Files"}
              qrels: {type: string, format: binary}
              metrics: {type: string, description: "Specs, with commas."}
              request: {$ref: "#/components/schemas/Request"}
  responses:
    Error:
      description: What went wrong, and the remedy. A 429 also has a Retry-After header.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    # The server fills in MetricSpec and the other fields of Row from the installed metrics, and Request's settings from Setting.
    MetricSpec: {type: string}
    Files:
      type: array
      items: {type: string, format: binary}
    Request:
      type: object
      description: Has rows to score, or systems to compare or rank. In a form it has neither. A setting is named as its flag is.
      additionalProperties: false
      properties:
        rows:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/Row"}
        systems:
          type: array
          minItems: 2
          items:
            type: object
            required: [rows]
            additionalProperties: false
            properties:
              name: {type: string}
              rows:
                type: array
                items: {$ref: "#/components/schemas/Row"}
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
    Outcome:
      type: object
      description: What a report, a comparison, a ranking and an agreement have in common.
      required: [schema, rows, skipped, warnings]
      properties:
        schema: {type: integer, const: 1}
        rows: {type: integer, description: Rows read and not skipped.}
        skipped: {type: integer}
        references:
          type: object
          description: How many a row has.
          properties:
            min: {type: integer}
            max: {type: integer}
        columns:
          type: object
          description: The fields that were found under another name, with that name.
          additionalProperties: {type: string}
        gates:
          type: array
          items: {$ref: "#/components/schemas/Gate"}
        warnings:
          type: array
          items: {$ref: "#/components/schemas/Warning"}
        per_row:
          type: array
          items:
            type: object
            description: "A score under KEY, each other value or text under KEY.NAME, and the columns to keep. Several systems have a line each, with KEY.delta from the first."
            required: [row]
            properties:
              row: {type: integer, minimum: 1}
              id: {}
              system: {type: string}
    Gate:
      type: object
      required: [gate, key, threshold, passed, message]
      properties:
        gate: {type: string, examples: [fail_under, fail_over, max_drop, fail_on_regression, max_lost]}
        key: {type: string}
        system: {type: string}
        group: {type: string}
        threshold: {type: number}
        value: {$ref: "#/components/schemas/Figure"}
        passed: {type: boolean}
        message: {type: string}
    Comparison:
      allOf: [{$ref: "#/components/schemas/Outcome"}]
      required: [systems]
      properties:
        systems:
          type: array
          description: The baseline first.
          items:
            type: object
            required: [name, metrics]
            properties:
              name: {type: string}
              metrics:
                allOf: [{$ref: "#/components/schemas/Results"}, {$ref: "#/components/schemas/Differences"}]
        groups: {type: object, description: Each has rows and systems.}
    Ranking:
      allOf: [{$ref: "#/components/schemas/Outcome"}]
      required: [systems, pairs]
      properties:
        systems:
          type: array
          description: The best first.
          items:
            type: object
            required: [name, cluster, metrics]
            properties:
              name: {type: string}
              cluster: {type: integer, minimum: 1}
              metrics: {$ref: "#/components/schemas/Results"}
        pairs:
          type: array
          items:
            type: object
            required: [system, baseline, metrics]
            properties:
              system: {type: string}
              baseline: {type: string}
              metrics: {$ref: "#/components/schemas/Differences"}
        groups: {type: object, description: "Each has rows, systems and pairs."}
    Agreement:
      allOf: [{$ref: "#/components/schemas/Outcome"}]
      required: [labelled, metrics]
      properties:
        labelled: {type: integer}
        metrics:
          type: object
          additionalProperties:
            type: object
            description: A figure that the rows do not define is left out. The estimate is the mean label of all rows.
            required: [signature, labelled, disagreements]
            properties:
              signature: {type: string}
              labelled: {type: integer, description: The labelled rows that it scored.}
              pearson: {$ref: "#/components/schemas/Measure"}
              spearman: {$ref: "#/components/schemas/Measure"}
              kendall: {$ref: "#/components/schemas/Measure"}
              auc: {$ref: "#/components/schemas/Measure"}
              kappa: {$ref: "#/components/schemas/Measure"}
              true_positive_rate: {$ref: "#/components/schemas/Measure"}
              true_negative_rate: {$ref: "#/components/schemas/Measure"}
              estimate: {$ref: "#/components/schemas/Measure"}
              systems:
                type: object
                properties:
                  pearson: {type: number}
                  pairwise_accuracy: {type: number}
              disagreements:
                type: array
                items:
                  type: object
                  required: [row, label, score]
                  properties:
                    row: {type: integer, minimum: 1}
                    id: {}
                    label: {type: number}
                    score: {type: number}
        best:
          type: object
          description: The metric with the highest Spearman correlation, and its lead over each of the others.
          required: [metric, clear, rows, leads]
          properties:
            metric: {type: string}
            clear: {type: boolean}
            rows: {type: integer, description: The labelled rows that all of them scored.}
            leads:
              type: object
              additionalProperties: {$ref: "#/components/schemas/Measure"}
        mean_label: {$ref: "#/components/schemas/Measure"}
        per_row:
          type: array
          items: {type: object}
    Measure:
      type: object
      required: [value, ci95]
      properties:
        value: {type: number}
        ci95:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: number}
    Differences:
      type: object
      additionalProperties:
        type: object
        required: [delta, delta_ci95, p_value, p_adjusted]
        properties:
          delta: {$ref: "#/components/schemas/Figure"}
          delta_ci95:
            type: [array, "null"]
            items: {$ref: "#/components/schemas/Figure"}
          p_value: {$ref: "#/components/schemas/Figure"}
          p_adjusted: {$ref: "#/components/schemas/Figure"}
    Report:
      allOf: [{$ref: "#/components/schemas/Outcome"}]
      required: [metrics]
      properties:
        metrics: {$ref: "#/components/schemas/Results"}
        groups:
          type: object
          additionalProperties:
            type: object
            required: [rows, metrics]
            properties:
              rows: {type: integer}
              metrics: {$ref: "#/components/schemas/Results"}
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
          details:
            type: array
            description: Tables on the whole corpus, such as each label's F1 and the confusion matrix.
            items: {type: object}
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
