package service

import (
	"context"

	"chirograph/api"
	"chirograph/internal/jsonargs"
	"chirograph/internal/memory"
)

// DecodeOutputs reads the body of a comparison of outputs in which inputMode may say that
// each output is a string of JSON, or the path of a file. The result may share data.
func (s *Service) DecodeOutputs(ctx context.Context, data []byte) (Outputs, error) {
	var outputs Outputs
	mode, d := "value", jsonargs.NewDecoder(data)
	for name := range d.Members() {
		isNull := d.Kind() == jsonargs.Null
		switch {
		case name == "oldOutput":
			outputs.Old = d.Raw()
		case name == "newOutput":
			outputs.New = d.Raw()
		case name == "controlOutput":
			outputs.Control = d.Raw()
		case name == "options" && !isNull:
			outputs.Options = d.Raw()
		case name == "inputMode" && !isNull:
			if mode = string(d.Text()); mode != "value" && mode != "text" && mode != "path" {
				d.Fail(`must be "value", "text" or "path"`)
			}
		default:
			d.Raw()
		}
	}
	switch err := d.Finish(); {
	case err != nil:
		return outputs, err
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
		text := jsonargs.NewDecoder(value).LenientText()
		if text == nil {
			err = api.Errorf(api.InvalidArgs, "%s must be a string when inputMode is %q.", name, mode)
		} else if mode == "path" {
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
	d := jsonargs.NewDecoder(data)
	for name := range d.Arguments() {
		switch name {
		case "pairs":
			pairs = decodePairs(d)
		case "options":
			options = d.Raw()
		default:
			d.Unknown("pairs", "options")
		}
	}
	if err = d.Finish(); err == nil && (pairs.Path != "") == (pairs.Text != nil) {
		err = api.Errorf(api.InvalidArgs, "pairs needs exactly one of path and content_text.")
	}
	return pairs, options, err
}

func decodePairs(d *jsonargs.Decoder) (pairs api.Source) {
	for name := range d.Arguments() {
		switch name {
		case "path":
			pairs.Path = string(d.Text())
		case "content_text":
			pairs.Text = d.Text()
		default:
			d.Unknown("path", "content_text")
		}
	}
	return pairs
}
