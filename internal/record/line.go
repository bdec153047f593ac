package record

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type line struct {
	ID      string `json:"id"`
	Group   string `json:"group"`
	Request struct {
		Method string `json:"method"`
		Path   string `json:"path"`
	} `json:"request"`
	Old     output `json:"oldOutput"`
	New     output `json:"newOutput"`
	Control output `json:"controlOutput"`
}

type output struct {
	Status  int      `json:"status"`
	Error   string   `json:"error,omitzero"`
	Headers *headers `json:"headers,omitzero"`
	// Body is a jsontext.Value, a string or a digest.
	Body any `json:"body,omitzero"`
	// Malformed marks text that claims to be JSON. Without it, ok would equal "ok".
	Malformed bool `json:"malformed,omitzero"`
}

type headers struct {
	Plain   map[string]string `json:",embed"` //nolint:staticcheck // it knows only encoding/json's options
	Cookies map[string]cookie `json:"set-cookie,omitzero"`
}

// cookie has a field for each attribute, so that noise in its expiry cannot excuse the loss of HttpOnly.
type cookie struct {
	Value      string            `json:"value"`
	Attributes map[string]string `json:"attributes"`
}

type digest struct {
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
}

// transportHeaders tell how an answer travelled, not what it says.
var transportHeaders = []string{
	"age", "alt-svc", "connection", "content-encoding", "content-length", "date", "keep-alive",
	"proxy-connection", "server", "te", "trailer", "transfer-encoding", "upgrade", "via",
}

// asWritten keeps a body's escapes, numbers and repeated keys.
var asWritten = json.JoinOptions(json.Deterministic(true),
	jsontext.PreserveRawStrings(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

type lineWriter struct {
	routes []string
	extra  http.Header
	// credentials are those that the request carried. A service may echo one, under any name.
	credentials []string
	// origins finds the services' own addresses, which differ by necessity, as in a Location.
	origins *regexp.Regexp
	buffer  bytes.Buffer
	// names remembers isSecret for the first few headers, since every answer has much the same.
	names map[string]bool
}

func newLineWriter(config Config) lineWriter {
	var origins []string
	for _, service := range []*Service{config.Old, config.New, config.Control} {
		origins = append(origins, regexp.QuoteMeta(service.String()))
	}
	return lineWriter{names: map[string]bool{}, routes: config.Routes, extra: config.Header, origins: regexp.MustCompile(`(?:` + strings.Join(origins, "|") + `)([^\w.:@-]|$)`)}
}

// format returns a line that is good until the next call, and whether a body in it is a digest.
func (w *lineWriter) format(e *exchange) (text []byte, digested bool, err error) {
	var l line
	l.Request.Method = e.request.Method
	l.Request.Path = hideParameters(e.request.URL.RequestURI(), func(string, string) string { return redacted })
	l.ID = fmt.Sprintf("#%d %s %s", e.request.Number, l.Request.Method, l.Request.Path)
	l.Group = l.Request.Method + " " + route(e.request.URL.EscapedPath(), w.routes)

	w.credentials = w.credentials[:0]
	for _, header := range []http.Header{w.extra, e.request.Header} {
		for name, values := range header {
			if w.isSecret(name) {
				w.credentials = append(w.credentials, credential.FindAllString(strings.Join(values, " "), -1)...)
			}
		}
	}
	old, control := secrets{}, secrets{}
	l.Old = w.output(e.old, old.hide)
	l.Control = w.output(e.control, control.hide)
	l.New = w.output(e.new, hideAgainst(old, control))
	for _, o := range []output{l.Old, l.New, l.Control} {
		_, is := o.Body.(digest)
		digested = digested || is
	}
	w.buffer.Reset()
	err = json.MarshalWrite(&w.buffer, &l, asWritten)
	w.buffer.WriteByte('\n')
	return w.buffer.Bytes(), digested, err
}

func (w *lineWriter) output(a *answer, hide hider) output {
	if a.failure != "" {
		return output{Error: a.failure}
	}
	o := output{Status: a.status, Headers: w.headers(a.header, hide)}
	data := a.body.data
	claimsJSON := jsonType.MatchString(a.header.Get("Content-Type"))
	kind := jsontext.Value(data).Kind()
	switch {
	case !a.body.whole() || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		o.Body = digest{hex.EncodeToString(a.body.sha256()), a.body.size}
	case (claimsJSON || kind == '{' || kind == '[') && jsontext.Value(data).IsValid(asWritten):
		o.Body = jsontext.Value(data)
	default:
		o.Body, o.Malformed = string(data), claimsJSON && len(data) > 0
	}
	return o
}

var jsonType = regexp.MustCompile(`(?i)^[^;]*[/+]json\s*(;|$)`)

func (w *lineWriter) headers(header http.Header, hide hider) *headers {
	h := &headers{Plain: make(map[string]string, len(header))}
	for name, values := range header {
		name, value := strings.ToLower(name), strings.Join(values, ", ")
		switch {
		case slices.Contains(transportHeaders, name):
		case name == "set-cookie":
			h.Cookies = cookies(values, hide)
		case w.isSecret(name) && value != "":
			h.Plain[name] = hide(name, value)
		default:
			for _, sent := range w.credentials {
				value = strings.ReplaceAll(value, sent, redacted)
			}
			if strings.Contains(value, "://") {
				value = w.origins.ReplaceAllString(value, "{origin}$1")
			}
			h.Plain[name] = latin1(hideParameters(value, func(parameter, secret string) string { return hide(name+" "+parameter, secret) }))
		}
	}
	return h
}

func (w *lineWriter) isSecret(header string) bool {
	const most = 256
	secret, known := w.names[header]
	if !known {
		if secret = isSecret(header); len(w.names) < most {
			w.names[header] = secret
		}
	}
	return secret
}

// cookies reads Set-Cookie lines. net/http's parser would drop the malformed ones, which are a difference too.
func cookies(lines []string, hide hider) map[string]cookie {
	all := make(map[string]cookie, len(lines))
	for _, text := range lines {
		parts := strings.Split(latin1(text), ";")
		name, value, named := strings.Cut(parts[0], "=")
		if !named {
			name, value = "", name
		}
		// One name may be set for several paths.
		for all[name].Attributes != nil {
			name += "+"
		}
		c := cookie{Attributes: map[string]string{}}
		if value != "" {
			c.Value = hide("set-cookie "+name, value)
		}
		for _, part := range parts[1:] {
			attribute, setting, _ := strings.Cut(strings.TrimSpace(part), "=")
			// Cookies that were folded into one line leave their values among the attributes.
			if attribute = strings.ToLower(attribute); strings.Contains(setting, "=") || setting != "" && !slices.Contains(cookieAttributes, attribute) {
				setting = hide("set-cookie "+name+" "+attribute, setting)
			}
			if attribute != "" {
				c.Attributes[attribute] = setting
			}
		}
		all[name] = c
	}
	return all
}

var cookieAttributes = []string{"domain", "expires", "max-age", "path", "priority", "samesite"}

// latin1 reads a header that is not UTF-8 as HTTP once defined it, so that its bytes stay distinct.
func latin1(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	letters := make([]rune, len(text))
	for i := range len(text) {
		letters[i] = rune(text[i])
	}
	return string(letters)
}
