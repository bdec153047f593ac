package config

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

type settings map[string]string

func (s settings) get(name string) string { return s[name] }

func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// asPeopleSave returns a text as various editors and shells write it.
func asPeopleSave(text string) map[string]string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	return map[string]string{
		"plain":           text,
		"BOM and CRLF":    "\ufeff" + windows,
		"UTF-16":          utf16,
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"no last newline": strings.TrimSuffix(text, "\n"),
		"loosely spaced":  "\n  " + strings.ReplaceAll(text, "\n", " \t\n\n  "),
	}
}

func TestDotenvAsPeopleSaveIt(t *testing.T) {
	t.Setenv("TEST_WINS", "environment")
	const text = "# a comment\nTEST_KEY=k3y$ABC${X}#1=\nexport TEST_QUOTED = \"a $B\" # why\nTEST_WINS=file\nTEST_EMPTY= #todo\n"
	for name, content := range asPeopleSave(text) {
		source, err := Environment(saved(t, content))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := []string{source("TEST_KEY"), source("TEST_QUOTED"), source("TEST_WINS"), source("TEST_EMPTY"), os.Getenv("TEST_KEY")}
		if want := []string{"k3y$ABC${X}#1=", "a $B", "environment", "", ""}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestABrokenDotenvNamesTheLineAndNoKey(t *testing.T) {
	for _, content := range []string{"PORT=1\nnot a setting!\nAPI_KEY=s3cret\n", "PORT=1\nAPI_KEY=\"s3cret\nHOST=x\n", "PORT=1\ns3cret"} {
		_, err := Environment(saved(t, content))
		if err == nil || !strings.Contains(err.Error(), "line 2") || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestDotenvMayBeAbsentOrAFolder(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "absent")} {
		if _, err := Environment(path); err != nil {
			t.Error(err)
		}
	}
}

func TestKeyFileAsPeopleSaveIt(t *testing.T) {
	for name, content := range asPeopleSave("# rotated in May\nfirst\nsecond$#\n") {
		got, err := Server{APIKey: "third", APIKeyFile: saved(t, content)}.Tokens()
		if want := []string{"first", "second$#", "third"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, error %v", name, got, err)
		}
	}
	for content, want := range map[string]string{"\n# none\n": "holds no token", "good\ns3cret with spaces\n": "line 2"} {
		_, err := Server{APIKeyFile: saved(t, content)}.Tokens()
		if err == nil || !regexp.MustCompile("^API_KEY_FILE: .*"+want).MatchString(err.Error()) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestValues(t *testing.T) {
	given := settings{
		"MAX_BODY_BYTES": "1.5 MB", "MEMORY_LIMIT": "2Gi", "REQUEST_TIMEOUT": "1m30s", "RATE_LIMIT": "0", "HOST": "[::1]",
		"TRUSTED_PROXIES": "10.0.0.0/8, ::1", "ALLOWED_ORIGINS": "HTTPS://App.Example:443/,http://localhost:5173",
	}
	limits, err := LoadLimits(given.get)
	if want := (Limits{MaxBodyBytes: 1_500_000, MemoryLimit: 2 << 30, RequestTimeout: 90 * time.Second}); err != nil || limits != want {
		t.Errorf("got %+v, error %v", limits, err)
	}
	server, err := LoadServer(given.get)
	if err != nil || server.RateLimit != 0 || server.ListenAddress() != "[::1]:3000" ||
		!slices.Equal(server.TrustedProxies, []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("::1/128")}) ||
		!slices.Equal(server.AllowedOrigins, []string{"https://app.example", "http://localhost:5173"}) {
		t.Errorf("got %+v, error %v", server, err)
	}
}

func TestABadValueNamesItsSetting(t *testing.T) {
	for name, values := range map[string][]string{
		"PORT":                 {"http", "65536", "-1"},
		"HOST":                 {"localhost:3000", "http://localhost", "0.0.0.0"},
		"API_KEY":              {"two words", "“quoted”"},
		"COMPARE_MCP_BASE_DIR": {filepath.Join(t.TempDir(), "absent"), saved(t, "")},
		"MAX_BODY_BYTES":       {"0", "lots", "5 parsecs", "NaN"},
		"MEMORY_LIMIT":         {"1024", "-1GiB"},
		"REQUEST_TIMEOUT":      {"60", "0s", "soon"},
		"RATE_LIMIT":           {"-1", "1.5"},
		"TRUSTED_PROXIES":      {"nginx", "10.0.0.0/33"},
		"ALLOWED_ORIGINS":      {"*", "app.example", "https://app.example/page", "https://*.example"},
	} {
		for _, value := range values {
			_, limitsErr := LoadLimits(settings{name: value}.get)
			_, serverErr := LoadServer(settings{name: value}.get)
			if err := errors.Join(limitsErr, serverErr); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
				t.Errorf("%s=%s: got %v", name, value, err)
			}
		}
	}
}

func TestOnlyAKeyOpensTheServerToOtherMachines(t *testing.T) {
	for want, given := range map[string]settings{
		"127.0.0.1:3000": {},
		":3000":          {"API_KEY": "k"},
		"0.0.0.0:3000":   {"API_KEY_FILE": "keys", "HOST": "0.0.0.0"},
	} {
		if server, err := LoadServer(given.get); err != nil || server.ListenAddress() != want || server.LocalAddress() != "127.0.0.1:3000" {
			t.Errorf("%v: got %+v, error %v", given, server, err)
		}
	}
}

func TestTheExampleListsEverySettingWithItsDefault(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	listed := settings{}
	for _, match := range regexp.MustCompile(`(?m)^#(\w+)=(\S*)`).FindAllStringSubmatch(string(example), -1) {
		listed[match[1]] = match[2]
	}
	source := func(name string) string {
		value, ok := listed[name]
		if !ok {
			t.Errorf("%s is not listed", name)
		}
		return value
	}
	limits, limitsErr := LoadLimits(source)
	server, serverErr := LoadServer(source)
	defaults, _ := LoadServer(settings{}.get)
	if err := errors.Join(limitsErr, serverErr); err != nil || limits != DefaultLimits() ||
		server.HasKey() || server.Port != defaults.Port || server.RateLimit != defaults.RateLimit {
		t.Errorf("got %+v and %+v, error %v", limits, server, err)
	}
}
