package mcp

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"chirograph/api"
)

// The schemas keep to what agents' hosts accept. An input has no $ref and no top-level oneOf or
// anyOf. Every value has a type, since hosts send an untyped one as a string, and the TypeScript
// client rejects the schema "true".

type property struct {
	name   string
	schema *jsonschema.Schema
}

func object(required []string, properties ...property) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type:                 "object",
		Properties:           make(map[string]*jsonschema.Schema),
		Required:             required,
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, p := range properties {
		schema.Properties[p.name] = p.schema
		schema.PropertyOrder = append(schema.PropertyOrder, p.name)
	}
	return schema
}

func nested(name, description string, properties ...property) property {
	schema := object(nil, properties...)
	schema.Description = description
	return property{name, schema}
}

func scalar(name, jsonType, description string) property {
	return property{name, &jsonschema.Schema{Type: jsonType, Description: description}}
}

func atLeast(least float64, p property) property {
	p.schema.Minimum = &least
	return p
}

func choice(name, description string, values ...any) property {
	return property{name, &jsonschema.Schema{Type: "string", Description: description, Enum: values}}
}

func list(name, description string, items *jsonschema.Schema) property {
	return property{name, &jsonschema.Schema{Type: "array", Description: description, Items: items}}
}

func stringList(name, description string) property {
	return list(name, description, &jsonschema.Schema{Type: "string"})
}

func anyValue(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"object", "array", "string", "number", "boolean", "null"}, Description: description}
}

func pathProperty() property {
	return scalar("path", "string", "A file on the server's machine. Over HTTP it must lie within COMPARE_MCP_BASE_DIR.")
}

func documentProperty(name, description string) property {
	side := nested(name, description+" A path or file:// URL, or an object with exactly one of path, content_base64 and content_text.",
		pathProperty(),
		scalar("content_base64", "string", "The file's bytes in base64."),
		scalar("content_text", "string", "Markdown or plain text."),
		choice("format", "By default the content decides, then the name; content_text is txt.", "docx", "pdf", "md", "txt"),
		scalar("encoding", "string", "Of a text file that is not UTF-8, such as windows-1252."),
	)
	side.schema.Type, side.schema.Types = "", []string{"object", "string"}
	return side
}

func documentsSchema(agreed property, more ...property) *jsonschema.Schema {
	return object([]string{agreed.name, "candidate"}, slices.Concat(
		[]property{agreed, documentProperty("candidate", "The copy to be signed.")},
		more,
		[]property{
			scalar("strict", "boolean", "Make typographic differences, such as letter case, give the verdict substantive."),
			scalar("strict_cosmetic", "boolean", "Make cosmetic differences, such as spacing and quotes, give the verdict substantive."),
			stringList("only_clauses", "Report only clauses whose title holds one of these, in any letter case."),
			stringList("ignore_clauses", "Leave out clauses whose title holds one of these, in any letter case."),
			scalar("ocr", "boolean", "Read scans and images. Their pages stay unverified."),
			stringList("ocr_languages", "Tesseract's codes; eng by default."),
			stringList("accept", "Ids of edits, fills or unverified entries to take out of the verdict. Pass only those that the user has seen and approved."),
			scalar("executed", "boolean", "The candidate has been signed: values and signatures on the base's blanks go to summary.filled, and are no edits."),
			choice("detail", `"edits" quotes only the changed sentences of each clause. "full" gives the whole report, even over 50 KB.`, "full", "edits"),
			atLeast(1, scalar("max_differences", "integer", "List only so many differences, the gravest. The verdict and counts stay whole.")),
			scalar("include_human_report", "boolean", "Add a report for people to read as a second text."),
		})...)
}

func filesSchema() *jsonschema.Schema {
	return documentsSchema(documentProperty("base", "The agreed contract."))
}

func redlineSchema() *jsonschema.Schema {
	return documentsSchema(documentProperty("base", "The agreed contract."),
		choice("format", "By default output_path's ending, or docx.", "docx", "pdf", "html"),
		scalar("output_path", "string", "A new file. Over HTTP it must lie within COMPARE_MCP_OUTPUT_DIR. Without it, the result embeds the file."),
		scalar("author", "string", "Names the tracked changes; Chirograph by default."),
	)
}

func negotiationSchema() *jsonschema.Schema {
	return documentsSchema(
		nested("negotiation", "The negotiation's state. Give exactly one of path and content_json.",
			pathProperty(),
			scalar("content_json", "object", "An object with rounds, each with its text, and perhaps status and signoffs."),
		),
		scalar("require_signoffs", "boolean", "Fail with NOT_SIGNED_OFF unless signoffs.a and signoffs.b are both set."),
	)
}

func viewSchema() *jsonschema.Schema {
	return object([]string{"source", "page"},
		property{"source", &jsonschema.Schema{Types: []string{"object", "string"}, Description: "As candidate of compare_files."}},
		atLeast(1, scalar("page", "integer", "From 1.")),
		list("box", "Only this part, as a report gives it: left, top, right and bottom in points.", &jsonschema.Schema{Type: "number"}),
	)
}

func optionsProperty() property {
	return nested("options", "Which differences do not matter. A selector is a path, such as $.items[*].etag or $..updatedAt.",
		stringList("ignore", "Selectors of values that may differ or be missing."),
		list("rules", "Where two rules disagree, the later one wins.", object(nil,
			scalar("path", "string", "A selector. Without it the rule holds everywhere."),
			scalar("unordered", "boolean", "The array's order is free; counts still matter."),
			stringList("key", "Pair the array's elements by these fields."),
			scalar("align", "boolean", "Keep the order, but count an inserted element as one difference."),
			atLeast(0, scalar("tolerance", "number", "Numbers match within this distance.")),
			atLeast(0, scalar("relativeTolerance", "number", "Numbers match within this share of the larger.")),
			scalar("dates", "boolean", "RFC 3339 strings compare as instants."),
			atLeast(0, scalar("timeTolerance", "number", "Instants match within this many seconds. Implies dates.")),
			scalar("pattern", "string", "Strings match if this RE2 expression matches the whole of each."),
			scalar("nullIsMissing", "boolean", "null matches an absent key."),
			scalar("embeddedJson", "boolean", "Strings that hold a JSON object or array compare as JSON."),
			scalar("anyKeys", "boolean", "An object's values pair up whatever their keys."),
			scalar("numericStrings", "boolean", "Strings that hold numbers compare as numbers."),
			scalar("emptyIsNull", "boolean", "[] and {} match null."),
			scalar("allowAdded", "boolean", "A key that only the new side has is no difference."),
			scalar("form", "object", "How a noisy value may vary, as in suggestedOptions."),
		)),
		scalar("groups", "object", "For a batch: {ignore, rules} by a line's group, applied last."),
		atLeast(0, scalar("maxDiffs", "integer", "How many differences to list; 100 by default. diffCount is always the full count.")),
	)
}

func outputsSchema() *jsonschema.Schema {
	schema := object([]string{"oldOutput", "newOutput"},
		property{"oldOutput", anyValue("The old code's output.")},
		property{"newOutput", anyValue("The new code's output.")},
		property{"controlOutput", anyValue("A second run of the old code.")},
		optionsProperty(),
		choice("inputMode", `How the outputs are given: as values (the default), as strings of JSON ("text"), or as paths of JSON files.`, "value", "text", "path"),
	)
	schema.AdditionalProperties = nil
	return schema
}

func batchSchema() *jsonschema.Schema {
	return object([]string{"pairs"},
		nested("pairs", "NDJSON: on each line an object with oldOutput, newOutput, and perhaps controlOutput, id and group. Give exactly one of path and content_text.",
			pathProperty(),
			scalar("content_text", "string", "The lines themselves."),
		),
		scalar("options", "object", "As for compare_outputs. maxDiffs bounds the paths listed."),
	)
}

// outputSchema admits a T or a failure, since clients hold both to the schema.
func outputSchema[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage]():   anyValue(""),
		reflect.TypeFor[[]api.BatchGroup]():  {Type: "array", Items: &jsonschema.Schema{Type: "object"}},
		reflect.TypeFor[api.OutputOptions](): {Type: "object"}, // the input schema has them
	}})
	if err != nil {
		panic(err) // the types are fixed, so every test would show it
	}
	// Every model that lists the tools pays for each schema, so they give only the outline. openapi.yaml has the rest.
	schema.AdditionalProperties = nil
	for name, member := range schema.Properties {
		schema.Properties[name] = outline(member)
	}
	schema.Properties["code"] = &jsonschema.Schema{Type: "string", Description: "Present when the call failed, perhaps with side and path."}
	schema.AnyOf = []*jsonschema.Schema{{Required: schema.Required}, {Required: []string{"code"}}}
	schema.Required = nil
	return schema
}

// outline keeps only the types of a value and its elements, so that it also admits the fields of a later release.
func outline(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema == nil {
		return nil
	}
	return &jsonschema.Schema{Type: schema.Type, Types: schema.Types, Items: outline(schema.Items)}
}
