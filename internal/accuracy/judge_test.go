package accuracy

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chirograph/api"
)

func TestScore(t *testing.T) {
	const (
		clean   = `{"exit_class":"clean"}`
		refused = ""
		capped  = `{"exit_class":"substantive","differences":[{"class":"substantive","clause_title":"Cap","edits":[{"base":"750,000","candidate":"150,000"}]}]}`
		unread  = `{"exit_class":"substantive","candidate":{"unverified":[{}]},"differences":[{"class":"substantive","clause_title":"Unverified"}]}`
		moved   = `{"exit_class":"moved","summary":{"clauses_moved":1}}`
		filled  = `{"exit_class":"filled","summary":{"filled":[{"value":"12 May"},{"value":null}]},"candidate":{"signatures":[{"intact":true}]}}`
		turn    = `{"summary":{"untracked":[{"base":"1"}]},"differences":[{"class":"added","edits":[{"tracked":true,"author":"A"}]}]}`
	)
	for _, c := range []struct{ label, report, want string }{
		{`"same"`, clean, ""},
		{`"same"`, capped, "false alarm"},
		{`"same"`, moved, "false alarm"},
		{`"same"`, refused, "false alarm"},
		{`"same"`, unread, "look"},
		{`"same","may_block":["Cap"]`, capped, ""},
		{`"changed","may_block":["Cap"]`, capped, "missed"},
		{`"changed"`, unread, ""},
		{`"changed"`, refused, "missed"},
		{`"changed","edits":[{"removed":"750 000"}]`, capped, ""},
		{`"changed","edits":[{"removed":"may"}]`, capped, "not pinpointed"},
		{`"changed","edits":[{"removed":"750"}]`, strings.Replace(capped, "150", strings.Repeat("word ", 10), 1), "not pinpointed"},
		{`"noticed"`, moved, ""},
		{`"noticed"`, clean, "missed"},
		{`"moved"`, moved, ""},
		{`"moved"`, capped, "false alarm, misreported"},
		{`"error:INPUT_MALFORMED"`, refused, ""},
		{`"error:TIMEOUT"`, refused, "misreported"},
		{`"filled","fills":["12 may"],"intact":true`, filled, ""},
		{`"filled","fills":["13 May"]`, filled, "misreported"},
		{`"filled","intact":false`, filled, "misreported"},
		{`"scanned"`, unread, ""},
		{`"scanned"`, capped, "missed, not pinpointed"},
		{`"turn","edits":[{"removed":"1"}],"tracked":["A"]`, turn, ""},
		{`"turn","tracked":["B"]`, turn, "not pinpointed, misreported"},
	} {
		var o Outcome
		if err := json.Unmarshal([]byte(`{"expect":`+c.label+`}`), &o.Pair); err != nil {
			t.Fatal(err)
		}
		if c.report == refused {
			o.Refusal = &api.Error{Code: api.InputMalformed}
		} else if err := json.Unmarshal([]byte(c.report), &o.report); err != nil {
			t.Fatal(err)
		}
		if got := o.Score().String(); got != c.want {
			t.Errorf("%s on %s: got %q, want %q", c.label, c.report, got, c.want)
		}
	}
}

func TestLoadNamesTheLineAtFault(t *testing.T) {
	const good = `{"id":"a","base":"cases.jsonl","candidate":"cases.jsonl","expect":"same"}`
	for line, want := range map[string]string{
		good:         "used twice",
		`{"id":"b"}`: "needs an id, a base and a candidate",
		`{"id":"b","base":"x","candidate":"y","expect":"equal"}`:                       `expect is "equal"`,
		`{"id":"b","base":"absent.pdf","candidate":"y","expect":"same"}`:               "absent.pdf",
		`{"id":"b","base":"x","candidate":"y","expect":"same","options":{"strict":1}}`: "options",
		`{"id":"b","base":"x","candidate":"y","expect":"same","options":{"signd":1}}`:  "signd",
	} {
		manifest := filepath.Join(t.TempDir(), "cases.jsonl")
		if err := os.WriteFile(manifest, []byte("\uFEFF"+good+"\r\n\r\n"+line), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(manifest); err == nil || !strings.Contains(err.Error(), "cases.jsonl:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q on line 3", line, err, want)
		}
	}
}
