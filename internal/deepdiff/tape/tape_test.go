package tape

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

var samples = []string{
	`{"a":[1,-0,2.50e+3,true,false,null],"b":{"c":"a long plain string","d":[[],{}]}, "a" : "é😀" }`,
	"\t[ \"\\ud83d\\ude00\\ud800\\u0041\\n\\/\\\\\\\"\" ,\r\n 0.1E-2 ]",
	`{"o":[{"a":[1,"\n"]},2,{"b":{}},[3]],"n":[{"a":[1,"\n"]},2,{"b":{}},[3]],"c":[{"a":[1,"\n"]},{"b":[]},[3]]}`,
	`""`, `0`, `[[[[{"":{"":0}}]]]]`,
}

func parse(text string) (Value, error) { return new(Tape).Parse([]byte(text), Limits{Depth: 10_000}) }

// checkAgainstOracle holds the scanner to jsontext: the same texts are valid, with the same tokens.
func checkAgainstOracle(t *testing.T, text []byte) {
	t.Helper()
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	v, err := parse(string(text))
	if fault, ok := errors.AsType[*Error](err); ok && fault.Limit {
		return
	}
	if want := utf8.Valid(text) && jsontext.Value(text).IsValid(lenient...); want != (err == nil) {
		t.Fatalf("%q: got error %v, want valid = %v", text, err, want)
	}
	if err == nil {
		checkTokens(t, v, jsontext.NewDecoder(bytes.NewReader(text), lenient...))
	}
}

func checkTokens(t *testing.T, v Value, oracle *jsontext.Decoder) {
	t.Helper()
	if v.Kind().Container() {
		_, _ = oracle.ReadToken()
		start := oracle.InputOffset() - 1
		for c := v.Children(); oracle.PeekKind() != ']' && oracle.PeekKind() != '}'; {
			checkTokens(t, c.Next(), oracle)
		}
		if _, _ = oracle.ReadToken(); int64(len(v.Raw())) != oracle.InputOffset()-start {
			t.Fatalf("%s ends in the wrong place", v.Raw())
		}
		return
	}
	if want, _ := oracle.ReadValue(); !bytes.Equal(v.Raw(), want) {
		t.Fatalf("got token %q, want %q", v.Raw(), want)
	}
	if v.Kind() != String {
		return
	}
	var want string
	if err := json.Unmarshal(v.Raw(), &want); err != nil || utf8.Valid(v.Text()) && string(v.Text()) != want {
		t.Fatalf("%s: got text %q, want %q (%v)", v.Raw(), v.Text(), want, err)
	}
	if again, err := parse(string(AppendQuoted(nil, v.Text()))); err != nil || !bytes.Equal(again.Text(), v.Text()) {
		t.Fatalf("%s does not survive quoting (%v)", v.Raw(), err)
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample))
	}
	f.Fuzz(checkAgainstOracle)
}

func TestMutatedTextsAgreeWithTheOracle(t *testing.T) {
	const alphabet = "{}[],:\"\\ue+-.019 \x00\x1f\x7f\x80\xedtn"
	random := rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		text := samples[random.IntN(len(samples))]
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + alphabet[random.IntN(len(alphabet)):][:random.IntN(2)] + text[min(at+random.IntN(3), len(text)):]
		}
		checkAgainstOracle(t, []byte(text))
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "line 1, column 1: expected a value, found the end of the text",
		"{\n  \"é\": [1,]\n}":            "line 2, column 11: expected a value, found ']'",
		`{"a":1 "b":2}`:                  `line 1, column 8: expected ',' or '}', found '"'`,
		`{a:1}`:                          "line 1, column 2: expected a name in double quotes, found 'a'",
		`01`:                             "line 1, column 2: expected the end of the text, found '1'",
		"\"caf\xe9\"":                    "line 1, column 5: a string is not valid Unicode; save the text as UTF-8",
		`"C:\Users"`:                     `line 1, column 4: a string holds a bad escape; write a backslash as \\`,
		strings.Repeat("[", 10_001):      "line 1, column 10001: the nesting is over the limit of 10,000 levels",
		"1e" + strings.Repeat("9", 1001): "line 1, column 3: an exponent is over the limit of 1,000 digits",
	} {
		if _, err := parse(text); err == nil || err.Error() != want {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestTapeAsksForWhatItTakes(t *testing.T) {
	var tape Tape
	text, last := []byte("["+strings.Repeat("0,", 100_000)+"0]"), 0
	if _, err := tape.Parse(text, Limits{Depth: 1, Grow: func(bytes int) error { last = bytes; return nil }}); err != nil {
		t.Fatal(err)
	}
	if got := cap(tape.nodes) * nodeBytes; got != last || got > 6*len(text)+100 {
		t.Errorf("took %d bytes for a text of %d, and asked for %d", got, len(text), last)
	}
	refusal := errors.New("no room")
	if _, err := new(Tape).Parse(text, Limits{Depth: 1, Grow: func(int) error { return refusal }}); !errors.Is(err, refusal) {
		t.Errorf("got %v, want the refusal", err)
	}
}
