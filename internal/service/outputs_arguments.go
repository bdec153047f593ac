package service

import (
	"context"
	"maps"
	"slices"

	"chirograph/api"
	"chirograph/internal/memory"
)

// DecodeOutputs reads the body of a comparison of outputs in which inputMode may say that
// each output is a string of JSON, or the path of a file. The result may share data.
func (s *Service) DecodeOutputs(ctx context.Context, data []byte) (Outputs, error) {
	var body struct {
		Old     Span            `json:"oldOutput"`
		New     Span            `json:"newOutput"`
		Control Span            `json:"controlOutput"`
		Options Span            `json:"options"`
		Mode    *string         `json:"inputMode"`
		Others  map[string]Span `json:",embed"` //nolint:staticcheck // it does not know this json package
	}
	err, mode := DecodeEnvelope(data, &body), "value"
	if body.Mode != nil {
		mode = *body.Mode
	}
	outputs := Outputs{Old: body.Old.In(data), New: body.New.In(data), Control: body.Control.In(data), Options: body.Options.GivenIn(data)}
	outputs.Ignored = slices.Sorted(maps.Keys(body.Others))
	switch {
	case err != nil:
		return outputs, err
	case mode != "value" && mode != "text" && mode != "path":
		return outputs, api.Errorf(api.InvalidArgs, `inputMode must be "value", "text" or "path".`)
	case outputs.Old == nil || outputs.New == nil:
		return outputs, api.Errorf(api.InvalidArgs, "Missing oldOutput or newOutput in request body.")
	case mode == "value":
		return outputs, nil
	}
	return s.resolveOutputs(ctx, outputs, mode)
}

// resolveOutputs replaces each output by the JSON text that it holds or names.
func (s *Service) resolveOutputs(ctx context.Context, outputs Outputs, mode string) (_ Outputs, err error) {
	resolve := func(name string, value []byte) []byte {
		if err != nil {
			return nil
		}
		if err = memory.From(ctx).Grow(ctx, decodingCost*int64(len(value))); err != nil {
			return nil
		}
		text, textErr := unquote(value)
		switch {
		case value[0] != '"':
			err = api.Errorf(api.InvalidArgs, "%s must be a string when inputMode is %q.", name, mode)
		case textErr != nil:
			err = api.Errorf(api.InvalidArgs, "%s is not valid Unicode; write it in UTF-8, with surrogates in pairs.", name)
		case mode == "path":
			text, err = s.ReadJSONFile(ctx, string(text))
			err = about(name, err)
		}
		return text
	}
	outputs.Old, outputs.New = resolve("oldOutput", outputs.Old), resolve("newOutput", outputs.New)
	if outputs.Control == nil || string(outputs.Control) == "null" {
		outputs.Control = nil
	} else {
		outputs.Control = resolve("controlOutput", outputs.Control)
	}
	return outputs, err
}

// DecodeBatch reads the arguments pairs and options. Of the pairs, either Path or Text is set.
func DecodeBatch(ctx context.Context, data []byte) (pairs api.Source, options []byte, err error) {
	if err := memory.From(ctx).Grow(ctx, decodingCost*int64(len(data))); err != nil {
		return pairs, nil, err
	}
	var arguments struct {
		Pairs struct {
			Path string   `json:"path"`
			Text api.Text `json:"content_text"`
		} `json:"pairs"`
		Options Span `json:"options"`
	}
	err = DecodeArguments(data, &arguments)
	if pairs = (api.Source{Path: arguments.Pairs.Path, Text: arguments.Pairs.Text}); err == nil && (pairs.Path != "") == (pairs.Text != nil) {
		err = api.Errorf(api.InvalidArgs, "pairs needs exactly one of path and content_text.")
	}
	return pairs, arguments.Options.GivenIn(data), err
}
