package service

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"chirograph/api"
)

func TestWhichRoundWasAgreed(t *testing.T) {
	for state, want := range map[string]string{
		`{"rounds":[{"text":"no","agreed":true},{"text":"yes"},{"text":7},null],"status":"converged"}`:        "status",
		`{"status":"signed_off","rounds":[{"text":"yes"}]}`:                                                   "status",
		`{"status":"finalized","rounds":[{"text":"yes"}]}`:                                                    "status",
		`{"status":"open","rounds":[{"text":"no","agreed":true},{"text":"yes","agreed":true},{"text":"no"}]}`: "per_round_agreed",
		`{"rounds":[{"text":"yes","agreed":true,"clause_status":{"a":"agreed"}},{"agreed":true}]}`:            "per_round_agreed",
		`{"rounds":[{"text":"no","agreed":true},{"text":"yes","clause_status":{"a":"agreed","b":"agreed"}}]}`: "clause_status",
	} {
		if text, signal, err := agreedText([]byte(state), false); string(text) != "yes" || signal != want {
			t.Errorf("%s: got %q by %q, error %v", state, text, signal, err)
		}
	}
}

func TestNegotiationsThatGiveNoText(t *testing.T) {
	for state, want := range map[string]api.Code{
		`{"rounds":[{"text":"x","agreed":"true"},{"text":"x","clause_status":{}}]}`: api.NoAgreedRound,
		`{"rounds":[{"text":"x","clause_status":{"a":"agreed","b":"disputed"}}]}`:   api.NoAgreedRound,
		`{"status":"converged","rounds":[{}]}`:                                      api.NoAgreedRound,

		`{"rounds":[]}`: api.InputMalformed, `{"rounds":{}}`: api.InputMalformed, `[]`: api.InputMalformed,
		`{"rounds":[{`: api.InputMalformed, ``: api.InputMalformed,
	} {
		_, _, err := agreedText([]byte(state), false)
		wantFailure(t, err, want, "")
	}
}

func TestSignoffsAreCheckedFirst(t *testing.T) {
	for signoffs, want := range map[string]string{`{"a":"x"}`: "signoffs.b is", `{"a":"","b":"x"}`: "signoffs.a is", `{"a":true,"b":1}`: "are missing", `null`: "are missing"} {
		_, _, err := agreedText([]byte(`{"rounds":[{}],"signoffs":`+signoffs+`}`), true)
		wantFailure(t, err, api.NotSignedOff, want)
	}
	if _, _, err := agreedText([]byte(`{"rounds":[{"text":"","agreed":true}],"signoffs":{"a":"x","b":"y"}}`), true); err != nil {
		t.Error(err)
	}
}

func TestANegotiationAsPeopleSaveIt(t *testing.T) {
	text, _ := json.Marshal(agreed)
	state := "{\n \"status\": \"converged\",\n \"rounds\": [{\"text\": " + string(text) + "}]\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(state)
	folder := t.TempDir()
	s := newService(t, func(c *Config) { c.BaseDir = folder })
	for _, content := range []string{state, "\ufeff" + strings.ReplaceAll(state, "\n", "\r\n"), utf16} {
		writeFile(t, filepath.Join(folder, "state.json"), content)
		got, err := reportOn(t, s, api.DocumentsRequest{Negotiation: &api.Negotiation{Path: "state.json"}, Candidate: markdown(agreed)})
		if base := got.Base; err != nil || !got.OK || base.Path != "state.json" || base.Format != api.FormatNegotiation || base.NegotiationResolution != "status" {
			t.Errorf("%.20q: got %+v, error %v", content, got, err)
		}
	}
}
