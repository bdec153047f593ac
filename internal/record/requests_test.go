package record

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func listed(text string) string {
	var all []string
	for request, err := range Requests(strings.NewReader(text)) {
		if err != nil {
			return err.Error()
		}
		all = append(all, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", request.Method, request.URL.RequestURI(), request.Header.Get("Content-Type"), request.Body)))
	}
	return strings.Join(all, " | ")
}

const har = `{"log": {"version": "1.2", "pages": [{"entries": []}], "entries": [
 {"request": {"method": "GET", "url": "https://shop.example/a?q=1,2#top", "headers": [{"name": "Cookie", "value": "x"}]}, "response": {"content": {"text": "\ud800"}}},
 {"request": {"method": "GET", "url": "data:image/png;base64,AAAA"}},
 {"request": {"method": "GET", "url": "wss://shop.example/live"}},
 {"request": {"method": "HEAD", "url": "https://shop.example", "postData": null}}], "comment": ""}}`

func TestRequestsAsPeopleSaveThem(t *testing.T) {
	wide := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	for _, text := range []string{
		"GET /a?q=1,2\nHEAD /\n",
		"\uFEFF# orders\r\n\r\n  get\t/a?q=1,2  \r\n\uFEFFHEAD / # the index",
		"/a?q=1,2\rHEAD /\r",
		"GET /a?q=1,2 HTTP/1.1\nHEAD https://shop.example HTTP/2\n",
		"\"GET /a?q=1,2\"\nHEAD,/\n",
		wide("GET /a?q=1,2\r\nHEAD /\r\n"),
		har, "\uFEFF\n" + har + "\r\n", wide(har), strings.ReplaceAll(har, `"https`, `" https`),
	} {
		equal(t, text, listed(text), "GET /a?q=1,2 | HEAD /")
	}
}

func TestRequestBodies(t *testing.T) {
	equal(t, "HAR", listed(`{"log":{"entries":[
		{"request":{"method":"POST","url":"http://x/a","postData":{"mimeType":"text/xml","text":"<a/>"}}},
		{"request":{"method":"POST","url":"http://x/b c","postData":{"mimeType":"application/x-www-form-urlencoded","params":[{"name":"q","value":"a&b"}]}}}]}}`),
		"POST /a text/xml <a/> | POST /b%20c application/x-www-form-urlencoded q=a%26b")
	equal(t, "list", listed(`POST /a {"n": 1}`), `POST /a application/json {"n": 1}`)
}

func TestBadRequestsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"GET /a\nGET /b?token=hush hush":         "line 2: want a method and a path",
		"GET orders":                             "line 1: want a method and a path",
		"GET /100%hush":                          "line 1: the URL is malformed",
		"GET /caf\xe9":                           "line 1: this is not UTF-8",
		"POST /a {hush":                          "line 1: the body after the path is not valid JSON",
		"/" + strings.Repeat("a", MaxBody):       "line 1 is over the limit",
		`{"item": []}`:                           "this is JSON, but no HAR file",
		`["GET /a"]`:                             "this is JSON, but no HAR file",
		`{"log": hush}`:                          "the HAR file is not valid JSON at byte 8",
		`{"log":{"entries":[{}]}}`:               "entry 1 has no request",
		`{"log":{"entries":[{"request":"hush"}]`: "entry 1: the value at /log/entries/0/request has the wrong type",
		har[:150]:                                "entry 1: the HAR file is cut short",
		har[:len(har)-1]:                         "the HAR file is cut short",
		strings.Replace(har, "https://", "", 1):  "entry 1: the URL must begin",
		har + har:                                "more follows the end",
	} {
		if got := listed(text); !strings.HasPrefix(got, want) || strings.Contains(got, "hush") {
			t.Errorf("%.40q: got %.100q, want %q", text, got, want)
		}
	}
}
