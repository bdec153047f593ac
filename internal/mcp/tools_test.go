package mcp

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var update = flag.Bool("update", false, "rewrite the snapshot of tools/list")

const (
	agreedSide  = `{"content_text":"## 1. Term\n\nTwo years.","format":"md"}`
	changedSide = `{"content_text":"## 1. Term\n\nThree years.","format":"md"}`
	onePixel    = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=="
	agreedState = `{"content_json":{"rounds":[{"text":"## 1. Term\n\nTwo years.","agreed":true}]}}`
)

func TestToolsListMatchesItsSnapshot(t *testing.T) {
	const path = "testdata/tools.json"
	var got bytes.Buffer
	if err := json.Indent(&got, []byte(newServer(t).post(t, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).text+"\n"), "", "  "); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, got.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got.String()); err != nil || diff != "" {
		t.Errorf("error %v; run with -update if this is meant:\n%s", err, diff)
	}
}

func TestToolsListStaysSmall(t *testing.T) {
	if size := len(newServer(t).post(t, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).text); size > 26_000 {
		t.Errorf("it takes %d bytes, which every model that lists the tools pays for", size)
	}
}

func TestSchemasKeepToWhatHostsAccept(t *testing.T) {
	for _, tool := range newServer(t).tools() {
		both, _ := json.Marshal([]any{tool.input, tool.output})
		if found := regexp.MustCompile(`:true|"\$ref"`).Find(both); found != nil {
			t.Errorf("%s has %.40s", tool.name, found)
		}
		if tool.input.OneOf != nil || tool.input.AnyOf != nil || tool.input.Type != "object" || tool.output.Type != "object" {
			t.Errorf("%s is not a plain object", tool.name)
		}
		for name, argument := range tool.input.Properties {
			if argument.Type == "" && argument.Types == nil || argument.Description == "" {
				t.Errorf("%s of %s lacks a type or a description", name, tool.name)
			}
		}
	}
}

func TestEveryToolsArgumentsResultsAndFailuresFitItsSchemas(t *testing.T) {
	calls := map[string]struct{ arguments, want string }{
		"compare_files":            {`{"base":` + agreedSide + `,"candidate":` + changedSide + `,"detail":"edits"}`, `"exit_class":"substantive"`},
		"compare_with_negotiation": {`{"negotiation":` + agreedState + `,"candidate":` + agreedSide + `}`, `"exit_class":"clean"`},
		"write_redline":            {`{"base":` + agreedSide + `,"candidate":` + changedSide + `,"format":"html"}`, `"edits":1`},
		"compare_demo":             {`{}`, `"exit_class":"substantive"`},
		"compare_outputs":          {`{"oldOutput":[1,2],"controlOutput":[1,3],"newOutput":[null,4,{}],"options":{"maxDiffs":1}}`, `"diffCount":2`},
		"view_page": {
			`{"source":{"content_base64":"` + onePixel + `"},"page":1,"box":[0,0,9,9]}`,
			`"pages":1,"box":[0,0,21,21]`,
		},
		"compare_outputs_batch": {
			`{"pairs":{"content_text":"{\"id\":1,\"oldOutput\":[1,2],\"controlOutput\":[1,3],\"newOutput\":[0,4]}\n{"},"options":{"rules":[{"tolerance":0.5}]}}`,
			`"mismatched":1,"invalid":1`,
		},
	}
	s := newServer(t)
	for _, tool := range s.tools() {
		c := calls[tool.name]
		good, bad := s.post(t, toolCall(1, tool.name, c.arguments)), s.post(t, toolCall(1, tool.name, `{"stict":true}`))
		good.wantResult(t, c.want)
		bad.wantFailure(t, "INVALID_ARGS", "")
		if diff := cmp.Diff(decode(good.Result.StructuredContent), decode([]byte(good.Result.Content[0].Text))); diff != "" {
			t.Errorf("%s: the text differs from the structured result:\n%s", tool.name, diff)
		}
		input, _ := tool.input.Resolve(nil)
		output, _ := tool.output.Resolve(nil)
		for what, err := range map[string]error{
			"arguments": input.Validate(decode([]byte(c.arguments))),
			"result":    output.Validate(decode(good.Result.StructuredContent)),
			"failure":   output.Validate(decode(bad.Result.StructuredContent)),
		} {
			if err != nil {
				t.Errorf("%s, %s: %v", tool.name, what, err)
			}
		}
		if output.Validate(map[string]any{}) == nil {
			t.Errorf("%s: the output schema admits an empty result", tool.name)
		}
	}
}

func decode(text []byte) (value any) {
	_ = json.Unmarshal(text, &value)
	return value
}

func TestTheHumanReportIsASecondText(t *testing.T) {
	got := newServer(t).post(t, toolCall(1, "compare_files", `{"base":`+agreedSide+`,"candidate":`+changedSide+`,"include_human_report":true,"strict":null}`))
	if content := got.Result.Content; len(content) != 2 || !strings.Contains(content[1].Text, "Three") || json.Valid([]byte(content[1].Text)) {
		t.Errorf("got %s", got.text)
	}
}

func TestEachDocumentToolPointsToTheOther(t *testing.T) {
	s := newServer(t)
	s.post(t, toolCall(1, "compare_files", `{"negotiation":`+agreedState+`,"candidate":`+agreedSide+`}`)).wantFailure(t, "INVALID_ARGS", "compare_with_negotiation")
	s.post(t, toolCall(1, "compare_with_negotiation", `{"base":`+agreedSide+`,"candidate":`+agreedSide+`}`)).wantFailure(t, "INVALID_ARGS", "compare_files")
}

func TestOutputsKeepTheirDigitsAndKeyOrderInEveryInputMode(t *testing.T) {
	const before, after = `{"z":9007199254740993,"a":1.0}`, `{"a":2,"z":9007199254740992}`
	const want = `"diffs":[{"path":"$.z","oldValue":9007199254740993,"newValue":9007199254740992},{"path":"$.a","oldValue":1.0,"newValue":2}]`
	file := func(content string) string {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	onBothTransports(t, newServer(t), func(t *testing.T, send func(string) response) {
		call := func(format string, args ...any) response {
			return send(toolCall(1, "compare_outputs", fmt.Sprintf(format, args...)))
		}
		for _, got := range []response{
			call(`{"oldOutput":%s,"newOutput":%s}`, before, after),
			call(`{"oldOutput":%q,"newOutput":%q,"inputMode":"text","controlOutput":null}`, before, after),
			call(`{"oldOutput":%q,"newOutput":%q,"inputMode":"path"}`, file("\ufeff"+before), file(after)),
		} {
			if !bytes.Contains(got.Result.StructuredContent, []byte(want)) {
				t.Errorf("got %s", got.text)
			}
		}
		call(`{"oldOutput":null,"newOutput":null}`).wantResult(t, `"match":true`)
		call(`{"oldOutput":1}`).wantFailure(t, "INVALID_ARGS", "Missing oldOutput or newOutput")
		call(`{"oldOutput":"1","newOutput":1,"inputMode":"text"}`).wantFailure(t, "INVALID_ARGS", "newOutput must be a string")
		call(`{"oldOutput":"","newOutput":"","inputMode":"text"}`).wantFailure(t, "INVALID_ARGS", "not valid JSON")
		call(`{"oldOutput":1,"newOutput":1,"inputMode":"file"}`).wantFailure(t, "INVALID_ARGS", "inputMode must be")
		call(`{"oldOutput":"absent","newOutput":"absent","inputMode":"path"}`).wantFailure(t, "INPUT_NOT_FOUND", "oldOutput: ")

		pairs := file(`{"oldOutput":` + before + `,"newOutput":` + after + "}\n")
		send(toolCall(1, "compare_outputs_batch", fmt.Sprintf(`{"pairs":{"path":%q}}`, pairs))).wantResult(t, `"oldValue":9007199254740993`)
	})
}

func TestOutputsListAHundredDiffsUnlessToldOtherwise(t *testing.T) {
	s := newServer(t)
	for options, want := range map[string]int{`null`: 100, `{"ignore":[]}`: 100, `{"maxDiffs":120}`: 120} {
		got := s.post(t, toolCall(1, "compare_outputs", `{"oldOutput":[],"newOutput":[`+strings.Repeat("0,", 149)+`0],"options":`+options+`}`))
		got.wantResult(t, `"diffCount":150`)
		if listed := bytes.Count(got.Result.StructuredContent, []byte(`"path"`)); listed != want {
			t.Errorf("with options %s, %d are listed", options, listed)
		}
	}
}

func TestTheGoClientInEveryProtocolRevision(t *testing.T) {
	s := newServer(t)
	web := httptest.NewServer(s.httpHandler())
	defer web.Close()
	for _, revision := range sdk.SupportedProtocolVersions() {
		requests, toServer := io.Pipe()
		fromServer, replies := io.Pipe()
		served := make(chan error, 1)
		go func() { served <- s.ServeStdio(t.Context(), requests, replies) }()
		for _, transport := range []sdk.Transport{
			&sdk.StreamableClientTransport{Endpoint: web.URL, DisableStandaloneSSE: true},
			&sdk.IOTransport{Reader: fromServer, Writer: toServer},
		} {
			session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: revision})
			if err != nil {
				t.Fatalf("%s on %T: %v", revision, transport, err)
			}
			result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "compare_outputs", Arguments: json.RawMessage(`{"oldOutput":1,"newOutput":2}`)})
			if spoken := session.InitializeResult().ProtocolVersion; err != nil || result.IsError || spoken != revision {
				t.Errorf("%s on %T: spoke %s, got %+v, error %v", revision, transport, spoken, result, err)
			}
			session.Close()
		}
		if err := <-served; err != nil {
			t.Errorf("%s: %v", revision, err)
		}
	}
}

func TestAFailureSaysWhichInput(t *testing.T) {
	s := newServer(t)
	for _, c := range []struct{ tool, arguments, want string }{
		{"compare_files", `{"base":"absent.md","candidate":OK}`, `"side":"base","path":"absent.md"}`},
		{"compare_files", `{"base":OK,"candidate":{"content_base64":"UEsDBAAA","format":"docx"}}`, `"INPUT_MALFORMED","side":"candidate","format":"docx"}`},
		{"compare_with_negotiation", `{"negotiation":{"content_json":{"rounds":[{}]}},"candidate":OK}`, `"NO_AGREED_ROUND","side":"negotiation","source":"content_json"}`},
		{"compare_outputs_batch", `{"pairs":{"path":"absent.ndjson"}}`, `"side":"pairs","path":"absent.ndjson"}`},
	} {
		got := s.post(t, toolCall(1, c.tool, strings.ReplaceAll(c.arguments, "OK", `{"content_text":"x"}`))).Result
		if !got.IsError || !strings.HasSuffix(string(got.StructuredContent), c.want) {
			t.Errorf("%s: got %s", c.arguments, got.StructuredContent)
		}
	}
}

// A host puts the whole list before its model in every conversation.
func TestTheListOfToolsIsShort(t *testing.T) {
	got := newServer(t).post(t, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).text
	if t.Logf("%d bytes", len(got)); len(got) > 24_000 || !strings.Contains(got, "compare_files") {
		t.Errorf("got %d bytes: %.200s", len(got), got)
	}
}
