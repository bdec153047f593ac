package service

import (
	"encoding/json"
	"slices"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/jsonargs"
)

// negotiation is the part of a negotiation's state that says which text was agreed.
// Other tools write these files, so a field of an unexpected type counts as absent.
type negotiation struct {
	status           string
	hasRounds        bool
	signedA, signedB bool
	// last is the last round that has a text, and lastAgreed the last such that was agreed.
	last, lastAgreed *round
}

type round struct {
	text []byte
	// signal names what says that the round was agreed, if anything does.
	signal string
}

// agreedText returns the text that a negotiation settled on, and the signal that chose it.
func agreedText(state json.RawMessage, requireSignoffs bool) (text []byte, signal string, err error) {
	n, err := parseNegotiation(state)
	switch {
	case err != nil:
		return nil, "", api.Errorf(api.InputMalformed, "%v", err)
	case !n.hasRounds:
		return nil, "", api.Errorf(api.InputMalformed, `it must be an object with a non-empty "rounds" array`)
	case requireSignoffs && (!n.signedA || !n.signedB):
		return nil, "", api.Errorf(api.NotSignedOff, "sign-offs are required, and %s", n.missingSignoffs())
	case n.last != nil && slices.Contains([]string{"converged", "signed_off", "finalized"}, n.status):
		return n.last.text, "status", nil
	case n.lastAgreed != nil:
		return n.lastAgreed.text, n.lastAgreed.signal, nil
	}
	return nil, "", api.Errorf(api.NoAgreedRound,
		`no agreed round: it needs a round with a "text", and a "status" of converged, signed_off or finalized, `+
			`"agreed": true on the round, or a "clause_status" that is all "agreed"`)
}

func (n *negotiation) missingSignoffs() string {
	switch {
	case n.signedA:
		return "signoffs.b is missing"
	case n.signedB:
		return "signoffs.a is missing"
	}
	return "signoffs.a and signoffs.b are missing"
}

func parseNegotiation(state []byte) (*negotiation, error) {
	state, err := charset.UTF8(state)
	if err != nil {
		return nil, err
	}
	n, d := new(negotiation), jsonargs.NewDecoder(state)
	for name := range d.LenientMembers() {
		switch name {
		case "status":
			n.status = string(d.LenientText())
		case "rounds":
			n.readRounds(d)
		case "signoffs":
			n.readSignoffs(d)
		default:
			d.Raw()
		}
	}
	return n, d.Finish()
}

func (n *negotiation) readRounds(d *jsonargs.Decoder) {
	n.hasRounds, n.last, n.lastAgreed = false, nil, nil
	if d.Kind() != jsonargs.Array {
		d.Raw()
		return
	}
	for range d.Elements() {
		n.hasRounds = true
		if r := readRound(d); r.text != nil {
			n.last = &r
			if r.signal != "" {
				n.lastAgreed = &r
			}
		}
	}
}

func (n *negotiation) readSignoffs(d *jsonargs.Decoder) {
	for party := range d.LenientMembers() {
		signed := len(d.LenientText()) > 0
		switch party {
		case "a":
			n.signedA = signed
		case "b":
			n.signedB = signed
		}
	}
}

func readRound(d *jsonargs.Decoder) round {
	var r round
	var agreed, clausesAgreed bool
	for name := range d.LenientMembers() {
		switch name {
		case "text":
			r.text = d.LenientText()
		case "agreed":
			agreed = string(d.Raw()) == "true"
		case "clause_status":
			clausesAgreed = allAgreed(d)
		default:
			d.Raw()
		}
	}
	if agreed {
		r.signal = "per_round_agreed"
	} else if clausesAgreed {
		r.signal = "clause_status"
	}
	return r
}

func allAgreed(d *jsonargs.Decoder) bool {
	clauses, agreed := 0, 0
	for range d.LenientMembers() {
		clauses++
		if string(d.LenientText()) == "agreed" {
			agreed++
		}
	}
	return clauses > 0 && agreed == clauses
}
