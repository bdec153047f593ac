package content

import (
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// ink is the current colour for filling, or for stroking.
type ink struct {
	colour colour.RGB
	alpha  float32
	known  bool
	space  *colour.Space
	// pattern paints in place of the colour, if it is set.
	pattern *object.Value
}

// Differences in colour, or opacities.
const (
	// faintest is the least that a reader notices.
	faintest = 0.04
	// legible is the least at which a reader surely reads small print.
	legible = 0.12
)

func abs(v float32) float32 { return max(v, -v) }

func (in *Interpreter) colourOperator(operator []byte, args operands) bool {
	target := &in.state.fill
	if operator[0] < 'a' {
		target = &in.state.stroke
	}
	switch string(operator) {
	case "g", "G":
		target.set(colour.DeviceGray, args)
	case "rg", "RG":
		target.set(colour.DeviceRGB, args)
	case "k", "K":
		target.set(colour.DeviceCMYK, args)
	case "cs", "CS":
		target.start(in.spaceNamed(string(args.bytes(1))))
	case "sc", "SC", "scn", "SCN":
		if last := len(args) - 1; args[last].Kind == syntax.Name {
			pattern := in.resources.find("Pattern", args.bytes(1))
			target.set(target.space, args[:last])
			target.pattern = &pattern
		} else {
			target.set(target.space, args)
		}
	default:
		return false
	}
	return true
}

func (i *ink) set(space *colour.Space, args operands) {
	i.space, i.pattern, i.known = space, nil, false
	if space == nil || len(args) != space.Components {
		return // Viewers differ over which of too many numbers count.
	}
	i.colour, i.known = space.Of(args.numbers())
}

// start selects a space, with the colour that it starts in.
func (i *ink) start(space *colour.Space) {
	i.space, i.pattern = space, nil
	i.colour, i.known = space.Initial()
}

func (in *Interpreter) spaceNamed(name string) *colour.Space {
	if space := colour.Named(name); space != nil {
		return space
	}
	return in.spaceOf(in.resources.find("ColorSpace", []byte(name)))
}

func (in *Interpreter) spaceOf(definition object.Value) *colour.Space {
	space, ok := in.spaces[definition.ID()]
	if !ok || definition.ID() == 0 {
		in.spend(500)
		space = colour.Load(definition)
		in.spaces[definition.ID()] = space
	}
	return space
}

// blend is a blend mode: how one part of a colour is put on that of another. Normal is nil.
type blend func(beneath, over float32) float32

// blends lists the modes that look the same whether a viewer takes bare paper for white or for nothing.
var blends = map[string]blend{
	"Normal":     nil,
	"Compatible": nil,
	"Multiply":   func(b, o float32) float32 { return b * o },
	"Darken":     func(b, o float32) float32 { return min(b, o) },
}

// brush is all that decides how a shape or a letter colours the page.
type brush struct {
	colour colour.RGB
	alpha  float32
	// varying gives the colour and opacity at a point, for a gradient or an image.
	varying func(point) (c colour.RGB, alpha float32, known bool)
	blend   blend
	clip    clip
	// annotation counts from 1 the annotation that paints, and group the see-through group.
	annotation, group int32
	// running says that it is declared to be of a header, a footer or a watermark.
	running bool
	// unknown says what is not understood about it, and disputed why only some viewers show it.
	unknown, disputed *doubt
}

func (b *brush) isFlat() bool { return b.varying == nil && b.unknown == nil }

func (b *brush) isLike(c *brush) bool {
	simple := b.isFlat() && c.isFlat() && b.blend == nil && c.blend == nil
	return simple && b.colour == c.colour && b.alpha == c.alpha && b.clip == c.clip && b.group == c.group && b.disputed == c.disputed
}

// isWhite reports whether it leaves no mark on bare paper.
func (b *brush) isWhite() bool {
	return b.isFlat() && b.on(colour.White, b.colour, b.alpha).Distance(colour.White) < faintest
}

func (b *brush) on(beneath, own colour.RGB, alpha float32) colour.RGB {
	if b.blend != nil {
		own = colour.RGB{b.blend(beneath[0], own[0]), b.blend(beneath[1], own[1]), b.blend(beneath[2], own[2])}
	}
	return beneath.Mix(own, alpha)
}

var unknownColour = &doubt{reason: "a colour that is not understood may hide some wording"}

// brush returns what painting within box would do now.
func (in *Interpreter) brush(with ink, box document.Box) brush {
	s := &in.state
	b := brush{colour: with.colour, alpha: with.alpha * s.fade, blend: s.blend, clip: s.clip, annotation: in.annotation, group: s.group, disputed: in.top().disputed}
	if b.running = in.top().tag == Pagination; b.blend == nil {
		b.blend = s.groupBlend
	}
	if with.pattern != nil {
		in.applyPattern(&b, with, box)
	} else if !with.known {
		b.unknown = unknownColour
	}
	for _, d := range s.unknown {
		if d != nil {
			b.unknown = d
		}
	}
	return b
}
