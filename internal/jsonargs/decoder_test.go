package jsonargs

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// walk decodes any value as encoding/json does when it keeps numbers as written.
func walk(d *Decoder) any {
	switch d.Kind() {
	case Object:
		object := map[string]any{}
		for name := range d.Members() {
			object[name] = walk(d)
		}
		return object
	case Array:
		array := []any{}
		for range d.Elements() {
			array = append(array, walk(d))
		}
		return array
	case String:
		return string(d.Text())
	case Bool:
		return d.Bool()
	case Number:
		return json.Number(d.Raw())
	}
	d.Raw()
	return nil
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e3,true,false,null,{}],"a":[]}`, ` "\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00 é" `, `"\ud800x\udc00\ud800\u0041"`,
		`"ends in a backslash\\"`, `"\\\"`, `"01234567\u12"`, "\"0123456789\n\"", "\"\x7f\x1f\"", `"\x"`, `"\u+123"`, `"\u1_23"`,
		`{"a":1,}`, `[1,]`, `[,1]`, `{"a" 1}`, `{a:1}`, `[01]`, `[1 2]`, `nul`, `truex`, `{}x`, `{"":`, `"`, ``, "[\x00]", `{"a":1]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) > 5000 {
			t.Skip("nesting has another limit")
		}
		d := NewDecoder(data)
		got := walk(d)
		if err := d.Finish(); (err == nil) != json.Valid(data) {
			t.Fatalf("%q: got error %v", data, err)
		} else if err != nil || !utf8.Valid(data) {
			return
		}
		var want any
		reference := json.NewDecoder(bytes.NewReader(data))
		reference.UseNumber()
		if err := reference.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", data, diff)
		}
	})
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"flag\": true,\n}":    "Invalid JSON at line 3, column 1: expected a name in double quotes.",
		`{"any": ["é", 01]}`:         "Invalid JSON at line 1, column 16",
		"{\"inner\":{\"text\":\"a\n": `Invalid JSON at line 1, column 20: a line break or control character in a string must be escaped, as in \n.`,
		`{"flag": tru`:               "Invalid JSON at line 1, column 13: it ends too soon.",
		``:                           "Invalid JSON at line 1, column 1: it ends too soon.",
		`[]`:                         "The request must be an object, not an array.",
		`{"flag": "yes"}`:            "flag must be true or false, not a string.",
		`{"inner": {"text": 1}}`:     "inner.text must be a string, not a number.",
		`{"list": ["a", 1]}`:         "list must hold only strings.",
		`{"list": ["a", "b", "c"]}`:  "list may hold at most 2 strings.",
		`{"count": 1.5}`:             "count must be a whole number, 1 or more.",
		`{"count": 0}`:               "count must be a whole number, 1 or more.",
		`{"flga": true}`:             "flga is not an argument; use flag, count.",

		`{"any":` + strings.Repeat("[", 20000): "The JSON is nested deeper than the limit of 10,000 levels.",
	} {
		d := NewDecoder([]byte(text))
		for name := range d.Arguments() {
			switch name {
			case "flag":
				d.Bool()
			case "count":
				d.Count()
			case "list":
				d.Strings(2)
			case "any":
				d.Raw()
			case "inner":
				for range d.Members() {
					d.Text()
				}
			default:
				d.Unknown("flag", "count")
			}
		}
		if err := d.Finish(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzBase64AsToolsWriteIt(f *testing.F) {
	for _, size := range []int{0, 1, 2, 3, 47, 100, 1000} {
		f.Add(bytes.Repeat([]byte{0xfb, 0xff, 0x3e, 'a'}, size)[:size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		standard := base64.StdEncoding.EncodeToString(data)
		var wrapped strings.Builder
		for i := 0; i < len(standard); i += 76 {
			wrapped.WriteString(standard[i:min(i+76, len(standard))] + `\r\n`)
		}
		for _, text := range []string{
			standard, wrapped.String(), base64.RawStdEncoding.EncodeToString(data), base64.URLEncoding.EncodeToString(data),
			strings.ReplaceAll(standard, "/", `\/`), "data:application/pdf;base64," + standard,
		} {
			d := NewDecoder([]byte(`"` + text + `"`))
			if got := d.Base64(); got == nil || !bytes.Equal(got, data) {
				t.Errorf("%q: got %q, error %v", text, got, d.Finish())
			}
		}
	})
}

// The vectorised decoder takes long runs at once, so a bad character is tried at every place in one.
func TestBase64RefusesEveryStrayCharacter(t *testing.T) {
	for c := range 256 {
		if c < ' ' || strings.ContainsRune(`"\-_`, rune(c)) {
			continue
		}
		for place := range 96 {
			text := bytes.Repeat([]byte("A"), 128)
			text[place] = byte(c)
			_, err := base64.StdEncoding.DecodeString(string(text))
			if got := NewDecoder([]byte(`"` + string(text) + `"`)).Base64(); (got == nil) != (err != nil) {
				t.Fatalf("byte %#x at %d: refused is %t", c, place, got == nil)
			}
		}
	}
}
