package content

import (
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// ink is a colour with its opacity.
type ink struct {
	red, green, blue, alpha float32
	// known is false for a pattern, or a colour that would need its space's tables.
	known bool
	space space
	// pattern is the tiling pattern that paints, if one does.
	pattern *object.Value
}

// space is as much as needs to be known of a colour space.
type space uint8

const (
	// byCount spaces have one component for grey, three for RGB and four for CMYK.
	byCount space = iota
	// tints are amounts of ink, so that none at all is white.
	tints
	opaqueToUs
)

var paper = ink{red: 1, green: 1, blue: 1, alpha: 1, known: true}

// faintest is the least opacity, and the least difference in colour, that a reader notices.
const faintest = 0.04

func (i ink) isClear() bool { return i.alpha < faintest }

func (i ink) resembles(j ink) bool {
	return i.known && j.known && max(abs(i.red-j.red), abs(i.green-j.green), abs(i.blue-j.blue)) < faintest
}

func abs(v float32) float32 { return max(v, -v) }

func (in *Interpreter) colourOperator(operator []byte, args operands) bool {
	target := &in.state.fill
	if operator[0] < 'a' {
		target = &in.state.stroke
	}
	switch string(operator) {
	case "g", "G", "rg", "RG", "k", "K":
		target.space = byCount
		target.set(args)
	case "cs", "CS":
		*target = ink{alpha: target.alpha, space: spaceOf(in.resources.find("ColorSpace", args.bytes(1)))}
	case "sc", "SC", "scn", "SCN":
		target.set(args)
		if len(args) > 0 && args[len(args)-1].Kind == syntax.Name {
			pattern := in.resources.find("Pattern", args.bytes(1))
			target.known, target.pattern = false, &pattern
		}
	default:
		return false
	}
	return true
}

func spaceOf(definition object.Value) space {
	switch definition.Index(0).Name() {
	case "Separation", "DeviceN":
		return tints
	case "Indexed", "Lab", "Pattern":
		return opaqueToUs
	}
	return byCount
}

func (i *ink) set(components operands) {
	part := func(n int) float32 { return float32(min(max(components.number(n), 0), 1)) }
	i.known, i.pattern = i.space == byCount, nil
	switch {
	case i.space == tints:
		i.red, i.green, i.blue, i.known = 1, 1, 1, true
		for n := range components {
			i.known = i.known && part(n+1) < faintest
		}
	case len(components) == 3:
		i.red, i.green, i.blue = part(3), part(2), part(1)
	case len(components) == 4:
		white := 1 - part(1)
		i.red, i.green, i.blue = (1-part(4))*white, (1-part(3))*white, (1-part(2))*white
	default:
		i.red, i.green, i.blue = part(1), part(1), part(1)
	}
}
