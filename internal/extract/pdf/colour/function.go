package colour

import (
	"math"
	"slices"

	"chirograph/internal/extract/pdf/object"
)

// Function is a sampled, exponential or stitched function. A PostScript program is not understood, and is nil.
type Function struct {
	inputs, outputs int
	domain          []float64
	evaluate        func(inputs []float64) []float64
}

// Of applies the function.
func (f *Function) Of(inputs ...float64) []float64 {
	within := make([]float64, f.inputs)
	for i := range min(len(inputs), f.inputs) {
		within[i] = min(max(inputs[i], f.domain[2*i]), f.domain[2*i+1])
	}
	return f.evaluate(within)
}

// LoadFunction reads a function.
func LoadFunction(dict object.Value) *Function {
	budget := 1000
	return loadFunction(dict, &budget)
}

func loadFunction(dict object.Value, budget *int) *Function {
	f := &Function{domain: dict.Key("Domain").Floats()}
	f.inputs = len(f.domain) / 2
	if *budget--; *budget < 0 || f.inputs == 0 {
		return nil
	}
	switch dict.Key("FunctionType").Int() {
	case 0:
		f.sampled(dict)
	case 2:
		f.exponential(dict)
	case 3:
		f.stitched(dict, budget)
	}
	if f.evaluate == nil {
		return nil
	}
	return f
}

func floatsOr(v object.Value, usual ...float64) []float64 {
	if v.IsArray() {
		return v.Floats()
	}
	return usual
}

// rescale maps x from one interval to another.
func rescale(x, fromLow, fromHigh, toLow, toHigh float64) float64 {
	if fromLow == fromHigh {
		return toLow
	}
	return toLow + (x-fromLow)/(fromHigh-fromLow)*(toHigh-toLow)
}

func (f *Function) exponential(dict object.Value) {
	low, high, power := floatsOr(dict.Key("C0"), 0), floatsOr(dict.Key("C1"), 1), dict.Key("N").Float()
	if f.outputs = len(low); len(low) != len(high) {
		return
	}
	f.evaluate = func(x []float64) []float64 {
		out := make([]float64, len(low))
		for i := range out {
			out[i] = low[i] + math.Pow(x[0], power)*(high[i]-low[i])
		}
		return out
	}
}

func (f *Function) stitched(dict object.Value, budget *int) {
	var parts []*Function
	for definition := range dict.Key("Functions").Each() {
		part := loadFunction(definition, budget)
		if part == nil || len(parts) > 0 && part.outputs != f.outputs {
			return
		}
		parts, f.outputs = append(parts, part), part.outputs
	}
	bounds, encode := slices.Concat(f.domain[:1], dict.Key("Bounds").Floats(), f.domain[1:2]), dict.Key("Encode").Floats()
	if len(bounds) != len(parts)+1 || len(encode) < 2*len(parts) {
		return
	}
	f.evaluate = func(x []float64) []float64 {
		i := 0
		for i < len(parts)-1 && x[0] >= bounds[i+1] {
			i++
		}
		return parts[i].Of(rescale(x[0], bounds[i], bounds[i+1], encode[2*i], encode[2*i+1]))
	}
}

// sampled understands a table with one input and samples of whole bytes.
func (f *Function) sampled(dict object.Value) {
	size, width := dict.Key("Size").Index(0).Int(), dict.Key("BitsPerSample").Int()/8
	decode, encode := floatsOr(dict.Key("Decode"), dict.Key("Range").Floats()...), floatsOr(dict.Key("Encode"), 0, float64(size-1))
	samples, err := dict.Stream(nil)
	if f.outputs = len(decode) / 2; err != nil || f.inputs != 1 || min(size, width, f.outputs, len(encode)/2) < 1 || len(samples)/f.outputs/width < size {
		return
	}
	f.evaluate = func(x []float64) []float64 {
		at := float64(unit(rescale(x[0], f.domain[0], f.domain[1], encode[0], encode[1])/float64(size-1))) * float64(size-1)
		before, out := int(at), make([]float64, f.outputs)
		for i := range out {
			sample := func(n int) float64 { return float64(samples[(min(n, size-1)*f.outputs+i)*width]) }
			out[i] = rescale(rescale(at-float64(before), 0, 1, sample(before), sample(before+1)), 0, 255, decode[2*i], decode[2*i+1])
		}
		return out
	}
}
