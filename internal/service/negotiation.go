package service

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"chirograph/api"
	"chirograph/internal/charset"
)

// negotiation is the part of a negotiation's state that says which text was agreed.
type negotiation struct {
	Status   lenient[string] `json:"status"`
	Rounds   rounds          `json:"rounds"`
	Signoffs lenient[struct {
		A lenient[string] `json:"a"`
		B lenient[string] `json:"b"`
	}] `json:"signoffs"`
}

type round struct {
	Text    lenient[api.Text] `json:"text"`
	Agreed  lenient[bool]     `json:"agreed"`
	Clauses clauseStatuses    `json:"clause_status"`
}

// agreedText returns the text that a negotiation settled on, and the signal that chose it.
func agreedText(state []byte, requireSignoffs bool) (text []byte, signal string, err error) {
	n, err := parseNegotiation(state)
	switch {
	case err != nil:
		return nil, "", api.Errorf(api.InputMalformed, "%v", err)
	case n.Rounds.count == 0:
		return nil, "", api.Errorf(api.InputMalformed, `it must be an object with a non-empty "rounds" array`)
	case requireSignoffs && n.missingSignoffs() != "":
		return nil, "", api.Errorf(api.NotSignedOff, "sign-offs are required, and %s", n.missingSignoffs())
	case n.Rounds.lastText != nil && slices.Contains([]string{"converged", "signed_off", "finalized"}, n.Status.value):
		return n.Rounds.lastText, "status", nil
	case n.Rounds.agreedText != nil:
		return n.Rounds.agreedText, n.Rounds.signal, nil
	}
	return nil, "", api.Errorf(api.NoAgreedRound,
		`no agreed round: it needs a round with a "text", and a "status" of converged, signed_off or finalized, `+
			`"agreed": true on the round, or a "clause_status" that is all "agreed"`)
}

func (n *negotiation) missingSignoffs() string {
	switch a, b := n.Signoffs.value.A.value != "", n.Signoffs.value.B.value != ""; {
	case a && b:
		return ""
	case a:
		return "signoffs.b is missing"
	case b:
		return "signoffs.a is missing"
	}
	return "signoffs.a and signoffs.b are missing"
}

func parseNegotiation(state []byte) (*negotiation, error) {
	state, err := charset.UTF8(state)
	if err != nil {
		return nil, err
	}
	var n lenient[negotiation]
	return &n.value, decode(state, &n, jsontext.AllowDuplicateNames(true))
}

// lenient is a T, or its zero where the JSON has another type: other tools write these files.
type lenient[T any] struct{ value T }

func (l *lenient[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	if *l = (lenient[T]{}); err == nil {
		_ = json.Unmarshal(value, &l.value, d.Options()) // the syntax is good, so only the type can be wrong
	}
	return err
}

// rounds keeps the last text, and the last that was agreed with what says so.
type rounds struct {
	count                int
	lastText, agreedText []byte
	signal               string
}

func (r *rounds) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	*r = rounds{}
	return eachValue(d, '[', func(next round) {
		if r.count++; next.Text.value == nil {
			return
		}
		switch r.lastText = next.Text.value; {
		case next.Agreed.value:
			r.agreedText, r.signal = r.lastText, "per_round_agreed"
		case next.Clauses.agreed > 0 && next.Clauses.open == 0:
			r.agreedText, r.signal = r.lastText, "clause_status"
		}
	})
}

type clauseStatuses struct{ agreed, open int }

func (c *clauseStatuses) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	*c = clauseStatuses{}
	return eachValue(d, '{', func(status string) {
		if status == "agreed" {
			c.agreed++
		} else {
			c.open++
		}
	})
}

// eachValue visits the values of an array or object one by one, so that millions take no memory.
func eachValue[T any](d *jsontext.Decoder, kind jsontext.Kind, visit func(T)) error {
	if d.PeekKind() != kind {
		return d.SkipValue()
	}
	_, err := d.ReadToken()
	for err == nil && d.PeekKind() != ']' && d.PeekKind() != '}' {
		if kind == '{' {
			_ = d.SkipValue() // a failure shows again at the value
		}
		var next lenient[T]
		if err = next.UnmarshalJSONFrom(d); err == nil {
			visit(next.value)
		}
	}
	if err == nil {
		_, err = d.ReadToken()
	}
	return err
}
