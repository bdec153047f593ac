package deepdiff

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// fingerprint brackets matching under a scope: values that match have the same coarse hash, and
// values with the same fine hash match. The hashes have no random seed, so that replies repeat.
// Every pair is walked in the end, so a collision cannot hide a difference.
type fingerprint struct{ coarse, fine uint64 }

// Tags keep the hashes of different things apart.
const (
	tagNumber = iota + 1
	tagString
	tagInstant
	tagPattern
	tagEmbedded
	tagArray
	tagObject
	tagForm
	tagNumeral
	tagNull = 'n'
)

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, bits.RotateLeft64(b, 29)^0xD1B54A32D192ED03)
	return high ^ low
}

func exactly(hash uint64) fingerprint { return fingerprint{hash, hash} }

// add counts in a part. The order of additions does not matter.
func (f *fingerprint) add(at uint64, part fingerprint) {
	f.coarse += mix(at, part.coarse)
	f.fine += mix(at, part.fine)
}

// place says where a leaf lies inside the value being hashed.
type place struct {
	// label hashes the path, without the indexes of arrays whose order is free. loose has no indexes at all.
	label, loose uint64
	// name is that of the nearest member.
	name  []byte
	depth int
}

// hasher makes fingerprints, and shows the leaves to a visitor on the way.
type hasher struct {
	*differ
	// visit, if set, sees each scalar, and each container at maxDepth.
	visit    func(at place, v tape.Value, scope *rules.Scope, fine uint64)
	maxDepth int
	// strict keeps the visitor from values that may have no partner, or one that is not near them.
	strict bool
}

type scopedValue struct {
	value tape.Value
	scope *rules.Scope
}

func (d *differ) fingerprint(v tape.Value, scope *rules.Scope) fingerprint {
	const worthKeeping, entryBytes = 512, 128
	if len(v.Raw()) < worthKeeping {
		return hasher{differ: d}.hashParts(v, scope, place{})
	}
	// Without this, arrays in arrays would be hashed again at every level.
	known, ok := d.prints[scopedValue{v, scope}]
	if !ok && d.hold(entryBytes) {
		known = hasher{differ: d}.hashParts(v, scope, place{})
		if d.prints == nil {
			d.prints = map[scopedValue]fingerprint{}
		}
		d.prints[scopedValue{v, scope}] = known
	}
	return known
}

func (h hasher) hash(v tape.Value, scope *rules.Scope, at place) fingerprint {
	if h.visit == nil {
		return h.fingerprint(v, scope)
	}
	if h.strict && (scope.Form != nil || scope.AllowAdded && at.name != nil) {
		return h.fingerprint(v, scope)
	}
	if at.depth < h.maxDepth && (v.Kind().Container() || h.readsAsJSON(v, scope)) {
		return h.hashParts(v, scope, at)
	}
	f := h.fingerprint(v, scope)
	h.visit(at, v, scope, f.fine)
	return f
}

// readsAsJSON reports whether only the JSON in a string decides what it matches.
func (d *differ) readsAsJSON(v tape.Value, scope *rules.Scope) bool {
	return scope.EmbeddedJSON && scope.Pattern == nil && scope.Form == nil && d.inside(v).Present()
}

func (h hasher) hashParts(v tape.Value, scope *rules.Scope, at place) fingerprint {
	if scope.Ignored || !h.spend(1) {
		return fingerprint{}
	}
	f := h.hashKind(v, scope, at)
	switch {
	case scope.Form.MayVanish() || scope.Form != nil && !v.Kind().Container():
		f.coarse = tagForm
	case scope.EmptyIsNull && (f.coarse == tagObject || f.coarse == tagArray):
		f.coarse = tagNull // it has no part that must have a partner, so it may match what is empty
	}
	return f
}

func (h hasher) hashKind(v tape.Value, scope *rules.Scope, at place) fingerprint {
	switch v.Kind() {
	case tape.Object:
		return h.object(v, scope, at)
	case tape.Array:
		return h.array(v, scope, at)
	case tape.String:
		return h.text(v, scope, at)
	case tape.Number:
		return h.number(v.Raw(), scope, tagNumber)
	case tape.Bool:
		if scope.Form != nil && scope.Form.Boolean {
			return exactly(tagForm)
		}
		fallthrough
	default:
		return exactly(uint64(v.Raw()[0]))
	}
}

func (h hasher) number(text []byte, scope *rules.Scope, tag uint64) fingerprint {
	if h.spend(len(text) / 8); scope.Form.Holds(text) {
		return exactly(mix(tag, tagForm))
	}
	f := exactly(mix(tag, decimal.Hash(text)))
	if scope.Numbers != nil {
		f.coarse = tag
	}
	return f
}

func (h hasher) object(v tape.Value, scope *rules.Scope, at place) fingerprint {
	f, none, members := exactly(tagObject), tape.Value{}, v.Len()/2
	defer h.release(members * tape.RowBytes)
	if !h.hold(members * tape.RowBytes) {
		return f
	}
	rows := h.joiner.Join(v, none, none, members)
	defer h.joiner.Pop(rows)
	free := h.freeKeys(scope)
	for i := range rows {
		name, member := rows[i].Name(v, none), rows[i].Value(0, v)
		h.spend(1 + len(name)/bytesPerStep)
		inner, key := scope.Field(name), xxhash.Sum64(name)
		if inner.Ignored || inner.NullIsMissing && member.Kind() == tape.Null {
			continue
		}
		if free != nil && free(name) {
			key = 0
		}
		part := h.hash(member, inner, place{mix(at.label, key), mix(at.loose, key), name, at.depth + 1})
		if f.fine += mix(key, part.fine); !mayBeAbsent(part, inner) {
			f.coarse += mix(key, part.coarse)
		}
	}
	return f
}

// mayBeAbsent reports whether a member, or one that it matches, might match an absent one.
func mayBeAbsent(member fingerprint, scope *rules.Scope) bool {
	if scope.Form != nil {
		return scope.Form.Optional || scope.NullIsMissing || scope.AllowAdded
	}
	return scope.AllowAdded || scope.NullIsMissing && member.coarse == tagNull
}

func (h hasher) array(v tape.Value, scope *rules.Scope, at place) fingerprint {
	f := exactly(tagArray)
	if scope.Order != rules.ByIndex && scope.SpellsIndexes() {
		// What an element matches depends on where it stands, and it may stand anywhere.
		h.spend(len(v.Raw()) / bytesPerStep)
		f.fine = xxhash.Sum64(v.Raw())
		return f
	}
	free := scope.Order == rules.Unordered || scope.Order == rules.Keyed && h.holdsObjects(v, scope)
	for i, element := range v.Elements() {
		inner, position := scope.Index(i), uint64(i)+1
		if inner.Ignored {
			continue
		}
		if free {
			position = 0
		}
		part := h.hash(element, inner, place{mix(at.label, position), mix(at.loose, 0), at.name, at.depth + 1})
		if free && scope.Order == rules.Keyed {
			key, _ := scope.KeyScopes()
			part.fine = mix(part.fine, h.fingerprint(element, key).fine)
		}
		f.add(position, part)
	}
	return f
}

func (h hasher) text(v tape.Value, scope *rules.Scope, at place) fingerprint {
	text := v.Text()
	h.spend(len(text) / bytesPerStep)
	if h.matches(scope.Pattern, text) {
		return exactly(tagPattern)
	}
	f, plain := h.meaning(v, text, scope, at)
	if !plain && scope.Pattern != nil {
		f.coarse = tagPattern // it may match another spelling of itself that the pattern accepts
	}
	return f
}

// meaning hashes a string as the number, date or JSON that it holds, or else as plain text.
func (h hasher) meaning(v tape.Value, text []byte, scope *rules.Scope, at place) (f fingerprint, plain bool) {
	if scope.NumericStrings && decimal.Valid(text) {
		return h.number(text, scope, tagNumeral), false
	}
	if scope.Dates {
		if instant, ok := decimal.Instant(text); ok {
			f = exactly(mix(tagInstant, decimal.Hash(instant.Text())))
			if scope.Times != nil {
				f.coarse = tagInstant
			}
			return f, false
		}
	}
	if scope.EmbeddedJSON && h.inside(v).Present() {
		defer h.leaveString()
		if h.enterString() {
			f.add(tagEmbedded, h.hash(h.inside(v), scope, at))
		}
		return f, false
	}
	if scope.Form != nil && scope.Form.Seconds < 0 {
		text = h.masked(text, scope.Form)
	}
	return exactly(mix(tagString, xxhash.Sum64(text))), true
}

// hashes are the fingerprints of a pairing's free elements. There are none if one side has no such element.
type hashes struct {
	pairing *pairing
	prints  []fingerprint
}

func (d *differ) hashFree(p *pairing, scope *rules.Scope) hashes {
	olds, others := p.free()
	h := hashes{pairing: p}
	if len(olds) > 0 && len(others) > 0 {
		h.prints = make([]fingerprint, len(p.old)+len(p.other))
		for e := range both(olds, others) {
			h.prints[p.slot(e)] = d.fingerprint(p.value(e), scope)
		}
	}
	return h
}

func (h hashes) coarse(e element) uint64 { return h.prints[h.pairing.slot(e)].coarse }
func (h hashes) fine(e element) uint64   { return h.prints[h.pairing.slot(e)].fine }
