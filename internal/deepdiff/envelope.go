package deepdiff

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/tape"
)

// envelope is a request body or a line of a batch.
type envelope struct {
	outputs                     trio
	id, options, group, request tape.Value
	// others are the names of the rest of its members.
	others [][]byte
}

func envelopeOf(v tape.Value) envelope {
	const maxOthers = 32
	var e envelope
	if v.Kind() != tape.Object {
		return e
	}
	for name, member := range v.Members() {
		switch string(name) {
		case "oldOutput":
			e.outputs.old = member
		case "newOutput":
			e.outputs.new = member
		case "controlOutput":
			e.outputs.control = member
		case "options":
			e.options = member
		case "id":
			e.id = member
		case "group":
			e.group = member
		case "request":
			e.request = member
		default:
			if len(e.others) < maxOthers {
				e.others = append(e.others, name)
			}
		}
	}
	return e
}

func (e envelope) complete() bool { return e.outputs.old.Present() && e.outputs.new.Present() }

func (e envelope) onlyOptions() bool {
	return e.options.Present() && !e.outputs.old.Present() && !e.outputs.new.Present()
}

// groupName is empty for a line with no group. A group that is no string goes by its JSON.
func (e envelope) groupName() []byte {
	switch e.group.Kind() {
	case tape.Absent, tape.Null:
		return nil
	case tape.String:
		return e.group.Text()
	default:
		return e.group.Raw()
	}
}

// recordedStatus returns the old service's status, if the line is a recorded exchange.
func (e envelope) recordedStatus() (status tape.Value, recorded bool) {
	if e.request.Kind() > tape.Null {
		status = e.outputs.old.Field("status")
	}
	return status, status.Kind() == tape.Number
}

func hasStatus(output, status tape.Value) bool {
	own := output.Field("status")
	return own.Kind() == tape.Number && decimal.Equal(own.Raw(), status.Raw())
}

// digestOf returns the body of a recorded answer, if the recorder wrote only its digest. That is no
// id, however much it looks like one: to excuse it would excuse the whole body.
func digestOf(output tape.Value) tape.Value {
	if body := output.Field("body"); body.Kind() == tape.Object && body.Len() == 4 && body.Field("sha256").Present() && body.Field("bytes").Present() {
		return body
	}
	return tape.Value{}
}

// misnamed returns a warning if an ignored field seems meant to do something, or else "".
func misnamed(name string) string {
	const longest = 40
	if len(name) > longest {
		return ""
	}
	plain := strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
	hint := ""
	for _, real := range []string{"oldOutput", "newOutput", "controlOutput", "options", "group"} {
		if oneSlipApart(plain, strings.ToLower(real)) || plain+"output" == strings.ToLower(real) {
			hint = "Did you mean " + real + "?"
		}
	}
	switch {
	case slices.Contains([]string{"ignore", "rules", "maxdiffs"}, plain):
		hint = "It belongs inside options."
	case hint != "":
	case beginsWithWord(name, "old") || beginsWithWord(name, "new") || beginsWithWord(name, "control"):
		hint = "Only oldOutput, newOutput and controlOutput are compared, so put it inside those."
	default:
		return ""
	}
	return fmt.Sprintf("The field %q is ignored. %s", name, hint)
}

// beginsWithWord is true of oldStatus and old_status, and not of older.
func beginsWithWord(name, word string) bool {
	return len(name) > len(word) && strings.EqualFold(name[:len(word)], word) && !unicode.IsLower(rune(name[len(word)]))
}

// oneSlipApart reports whether a is b, but for a letter that is added, left out, wrong, or swapped with the next.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}
