package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestReleasedFilesOpenAsPeopleSavedThem(t *testing.T) {
	for lines, options := range map[string]string{"traffic.ndjson": "suggested.json", "settings.ndjson": "settings.json"} {
		run := func(t *testing.T, saved encoding.Encoding, lineEnd string, pack func(string) string) (code int, output string) {
			t.Helper()
			file := func(name string) string {
				text := contentOf(t, filepath.Join(released, name))
				text, err := saved.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
				if err != nil {
					t.Fatal(err)
				}
				return savedOutput(t, pack(text))
			}
			code, stdout, stderr := runOnOutputs(t, "", "batch", file(lines), "--options", file(options), "--json")
			return code, stdout + stderr
		}
		var want string
		t.Run(lines, func(t *testing.T) {
			if _, want = run(t, unicode.UTF8, "\n", strings.Clone); !strings.Contains(want, `"matched"`) {
				t.Fatal(want)
			}
		})
		for name, saved := range map[string]encoding.Encoding{
			"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM,
			"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			for lineEnd, pack := range map[string]func(string) string{"\r\n": strings.Clone, "\n": gzippedOutput} {
				t.Run(lines+" in "+name, func(t *testing.T) {
					if _, got := run(t, saved, lineEnd, pack); got != want {
						t.Errorf("with %q:\n got %s\nwant %s", lineEnd, got, want)
					}
				})
			}
		}
		for name, saved := range map[string]encoding.Encoding{
			"UTF-16 without a mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-32": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		} {
			t.Run(lines+" in "+name, func(t *testing.T) {
				if code, got := run(t, saved, "\n", strings.Clone); code != 2 || !strings.Contains(got, "save it as UTF-8") {
					t.Errorf("got %d, %s", code, got)
				}
			})
		}
	}
}

// released has files as the first release read and wrote them.
var released = filepath.Join("..", "deepdiff", "testdata", "released")
