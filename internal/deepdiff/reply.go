package deepdiff

import (
	"encoding/json"
	"math"
	"strconv"

	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

const (
	maxReplyBytes = 64 << 20
	// headRoom is kept at the front for the verdict and count, which are known last.
	headRoom = 64
	// tailRoom covers the brackets and names that close a reply.
	tailRoom = 64
	// minNoisePaths are listed however low maxDiffs is.
	minNoisePaths = 500
)

// reply is the sink that writes an api.OutputsReport. It copies values straight from the input.
type reply struct {
	*differ
	diffs, excused list
	quoted         []byte
}

// list is the items of a JSON array, up to a limit. Once one is left out, so are all after it.
type list struct {
	text         []byte
	count, limit int
	cut          bool
}

func newReply(d *differ, maxDiffs *int) *reply {
	r := &reply{differ: d, diffs: list{text: make([]byte, headRoom, 512), limit: math.MaxInt}, excused: list{limit: math.MaxInt}}
	if maxDiffs != nil {
		r.diffs.limit, r.excused.limit = *maxDiffs, max(*maxDiffs, minNoisePaths)
	}
	return r
}

func (r *reply) diff(t trio) {
	const names = len(`{"path":,"oldValue":,"newValue":}`)
	if !r.begin(&r.diffs, names+len(t.old.Raw())+len(t.new.Raw())) {
		return
	}
	text := r.diffs.text
	text = append(append(text, `{"path":`...), r.quoted...)
	if t.old.Present() {
		text = append(append(text, `,"oldValue":`...), t.old.Raw()...)
	}
	if t.new.Present() {
		text = append(append(text, `,"newValue":`...), t.new.Raw()...)
	}
	r.diffs.text = append(text, '}')
}

func (r *reply) inForm(trio, *rules.Scope) {}

func (r *reply) noise() {
	if r.begin(&r.excused, 0) {
		r.excused.text = append(r.excused.text, r.quoted...)
	}
}

// begin counts an item that has the current path and size bytes more. If the item is to be
// listed, it quotes the path, makes room and returns true.
func (r *reply) begin(l *list, size int) bool {
	l.count++
	if l.cut = l.cut || l.count > l.limit; l.cut {
		return false
	}
	path := r.path.render(maxReplyBytes)
	if len(path) > cap(r.quoted) && !r.hold(3*(len(path)-cap(r.quoted))) {
		return false
	}
	r.quoted = tape.AppendQuoted(r.quoted[:0], path)
	size += len(r.quoted) + len(",") + tailRoom
	// Noise may take only a small part of the reply, so that it cannot crowd out the diffs.
	l.cut = len(r.diffs.text)+len(r.excused.text)+size > maxReplyBytes || l == &r.excused && len(l.text)+size > maxReplyBytes/8
	if l.cut {
		return false
	}
	var ok bool
	if l.text, ok = r.grow(l.text, size); ok && l.count > 1 {
		l.text = append(l.text, ',')
	}
	return ok
}

func (r *reply) finish(hasControl bool, warnings []string) Result {
	text, _ := r.grow(r.diffs.text, len(r.excused.text)+tailRoom)
	text = append(text, ']')
	if hasControl {
		text = append(append(append(text, `,"noise":[`...), r.excused.text...), ']')
	}
	if r.diffs.cut || r.excused.cut {
		text = append(text, `,"truncated":true`...)
	}
	if len(warnings) > 0 {
		quoted, _ := json.Marshal(warnings) // strings always encode
		text = append(append(text, `,"warnings":`...), quoted...)
	}
	text = append(text, '}')

	match := r.diffs.count == 0
	head := strconv.AppendBool(append(text[:0:headRoom], `{"match":`...), match)
	head = append(strconv.AppendInt(append(head, `,"diffCount":`...), int64(r.diffs.count), 10), `,"diffs":[`...)
	text = text[headRoom-len(head):]
	copy(text, head)
	return Result{Match: match, JSON: text}
}
