package deepdiff

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"chirograph/api"
)

// request builds a body. An empty control or options is left out.
func request(old, changed, control, options string) string {
	body := `{"oldOutput":` + old + `,"newOutput":` + changed
	if control != "" {
		body += `,"controlOutput":` + control
	}
	if options != "" {
		body += `,"options":` + options
	}
	return body + "}"
}

func mustCompare(t testing.TB, body string) api.OutputsReport {
	t.Helper()
	result, err := CompareBody(t.Context(), []byte(body), Limits{})
	if err != nil {
		t.Fatalf("%.300s: %v", body, err)
	}
	var report api.OutputsReport
	if err := json.Unmarshal(result.JSON, &report); err != nil || report.Match != result.Match {
		t.Fatalf("%.300s gave %.300s: %v", body, result.JSON, err)
	}
	return report
}

func pathsOf(report api.OutputsReport) (paths []string) {
	for _, diff := range report.Diffs {
		paths = append(paths, diff.Path)
	}
	return paths
}

func wantError(t *testing.T, err error, code api.Code, message string) {
	t.Helper()
	if got, ok := errors.AsType[*api.Error](err); !ok || got.Code != code || !strings.Contains(got.Message, message) {
		t.Errorf("got %v, want %s with %q", err, code, message)
	}
}

// example's want has "path old>new" for each diff and "~path" for noise, joined by "; ".
// In the JSON, single quotes stand for double ones.
type example struct{ name, old, changed, control, options, want string }

func checkExamples(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			report := mustCompare(t, strings.ReplaceAll(request(e.old, e.changed, e.control, e.options), "'", `"`))
			var got []string
			for _, diff := range report.Diffs {
				got = append(got, strings.ReplaceAll(fmt.Sprintf("%s %s>%s", diff.Path, diff.OldValue, diff.NewValue), `"`, "'"))
			}
			for _, path := range report.Noise {
				got = append(got, "~"+path)
			}
			if got := strings.Join(got, "; "); got != e.want {
				t.Errorf("\n got %s\nwant %s", got, e.want)
			}
		})
	}
}

func TestReplies(t *testing.T) {
	for body, want := range map[string]string{
		`{"oldOutput":null,"newOutput":null,"other":1,"options":null}`: `{"match":true,"diffCount":0,"diffs":[]}`,
		request(`{"a":1.50,"b":null}`, `{"a":"1.5"}`, "", ""):          `{"match":false,"diffCount":2,"diffs":[{"path":"$.a","oldValue":1.50,"newValue":"1.5"},{"path":"$.b","oldValue":null}]}`,
		request(`{"\ud800\n\"":1}`, `{}`, "", ""):                      `{"match":false,"diffCount":1,"diffs":[{"path":"$.\ud800\u000a\"","oldValue":1}]}`,
		request(`{"it's.\\":1}`, `{}`, "", ""):                         `{"match":false,"diffCount":1,"diffs":[{"path":"$['it\\'s.\\\\']","oldValue":1}]}`,
		request("1", "1", "1", ""):                                     `{"match":true,"diffCount":0,"diffs":[],"noise":[]}`,
		request("[1,1,1]", "[2,2,2]", "[3,3,1]", `{"maxDiffs":0}`):     `{"match":false,"diffCount":1,"diffs":[],"noise":["$[0]","$[1]"],"truncated":true}`,
		request("1", "2", "", `{"maxDiffs":1}`):                        `{"match":false,"diffCount":1,"diffs":[{"path":"$","oldValue":1,"newValue":2}]}`,
	} {
		if got, err := CompareBody(t.Context(), []byte(body), Limits{}); err != nil || string(got.JSON) != want {
			t.Errorf("%s:\n got %s (%v)\nwant %s", body, got.JSON, err, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, body := range []string{"", "[]", "null", `{"oldOutput":1}`, `{"newOutput":null}`} {
		_, err := CompareBody(t.Context(), []byte(body), Limits{})
		wantError(t, err, api.InvalidArgs, "Missing oldOutput or newOutput in request body.")
	}
	_, err := Compare(t.Context(), Input{Old: []byte("1"), New: []byte("[\n1,,")}, Limits{})
	wantError(t, err, api.InvalidArgs, "The new output is not valid JSON: line 2, column 3")
	_, err = Compare(t.Context(), Input{Old: []byte("1"), New: []byte("1"), Control: []byte{}}, Limits{})
	wantError(t, err, api.InvalidArgs, "The control output is not valid JSON")
	_, err = CompareBody(t.Context(), []byte("\xFF\xFE{\x00}"), Limits{})
	wantError(t, err, api.InvalidArgs, "not valid JSON")
}

func inUTF16(text string) []byte {
	data := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return data
}

func TestSeparateTextsInAnyEncoding(t *testing.T) {
	in := Input{Old: inUTF16(`["é",1,2,3]` + "\r\n"), New: []byte("\uFEFF" + `["é",0,0,0]`), Options: inUTF16(`{"ignore":["$[1]"]}`)}
	got, err := Compare(t.Context(), in, Limits{DefaultMaxDiffs: 1})
	if want := `{"match":false,"diffCount":2,"diffs":[{"path":"$[2]","oldValue":2,"newValue":0}],"truncated":true}`; err != nil || string(got.JSON) != want {
		t.Errorf("got %s (%v), want %s", got.JSON, err, want)
	}
}

func TestWarnings(t *testing.T) {
	for body, want := range map[string]string{
		request(`{"a":{"b":1},"s":"{\"t\":1}"}`, `{"a":{"b":1},"c":1}`, "", `{"ignore":["$.a","$..b","$.c","$.s.t"],"rules":[{"embeddedJson":true}]}`): "",
		request(`{"a":[1]}`, `{"a":[1]}`, "", `{"ignore":["$.A"],"rules":[{"path":"$.a[1]","tolerance":1}]}`):                                          "The selector $.A selected nothing. The selector $.a[1] selected nothing.",
		`{"oldOutput":1,"newOutput":1,"option":{},"control":1,"older":1,"note":1}`:                                                                     `The field "option" is ignored. Did you mean options? The field "control" is ignored. Did you mean controlOutput?`,
		`{"oldOutput":1,"newOutput":1,"oldStatus":1}`:                                                                                                  `The field "oldStatus" is ignored. Only oldOutput, newOutput and controlOutput are compared, so put it inside those.`,
	} {
		if got := strings.Join(mustCompare(t, body).Warnings, " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	checkExamples(t, []example{
		{"order of diffs", `{'z':1,'gone':1,'m':1}`, `{'y':1,'m':2,'z':2,'x':1}`, "", "", "$.z 1>2; $.gone 1>; $.m 1>2; $.y >1; $.x >1"},
		{"duplicate names", `{'a':0,'b':1,'\u0061':1}`, `{'b':2,'a':1,'a':2}`, "", "", "$.a 1>2; $.b 1>2"},
		{"numbers", `[1.0,1e2,-0,9007199254740993,0e5]`, `[1,100,0,9007199254740992,0.0]`, "", "", "$[2] -0>0; $[3] 9007199254740993>9007199254740992"},
		{"surrogates", `['\ud800','\ud800','\ud83d\ude00']`, `['\ud801','\ufffd','😀']`, "", "", `$[0] '\ud800'>'\ud801'; $[1] '\ud800'>'\ufffd'`},
	})
}

func TestOptions(t *testing.T) {
	const byID, unordered, aligned = `{'rules':[{'key':['id']}]}`, `{'rules':[{'unordered':true}]}`, `{'rules':[{'align':true}]}`
	const anyKeys = `{'rules':[{'path':'$','anyKeys':true}]}`
	checkExamples(t, []example{
		{"later beats narrower", `{'a':{'b':1}}`, `{'a':{'b':2}}`, "", `{'rules':[{'path':'$.a.b','tolerance':0},{'path':'$.a','tolerance':1}]}`, ""},
		{"each setting wins by itself", `[1,2]`, `[2.1,1]`, "", `{'rules':[{'tolerance':0.1},{'path':'$','unordered':true}]}`, ""},
		{"order restored", `{'a':[1,2],'b':[1,2]}`, `{'a':[2,1],'b':[2,1]}`, "", `{'rules':[{'unordered':true},{'path':'$.b','unordered':false}]}`, "$.b[0] 1>2; $.b[1] 2>1"},
		{"pattern matches the whole", `['a','a']`, `['ab','b\n']`, "", `{'rules':[{'pattern':'a|ab|b'}]}`, `$[1] 'a'>'b\n'`},
		{"null is not a missing element", `[null]`, `[]`, "", `{'rules':[{'nullIsMissing':true}]}`, "$[0] null>"},
		{"selectors run on in strings", `{'s':'{\'t\':1,\'n\':1}'}`, `{'s':' {\'n\':2}'}`, "", `{'ignore':['$.s.t'],'rules':[{'embeddedJson':true}]}`, "$.s.n 1>2"},
		{"strings that are not containers", `['1','{}','{']`, `['1.0',{},'{ ']`, "", `{'rules':[{'embeddedJson':true}]}`, "$[0] '1'>'1.0'; $[1] '{}'>{}; $[2] '{'>'{ '"},

		{"unordered points inside", `[{'s':'a','n':1},{'s':'b','n':2}]`, `[{'s':'b','n':3},{'s':'a','n':4}]`, "", unordered, "$[0].n 1>4; $[1].n 2>3"},
		{"unordered loses one", `['a','b','c']`, `['c','a']`, "", unordered, "$[1] 'b'>"},
		{"twins must part", `[1,2]`, `[2,3]`, "", `{'rules':[{'unordered':true,'tolerance':1}]}`, ""},
		{"pasted index", `[1,2,3]`, `[9,3,1]`, "", `{'ignore':['$[1]'],'rules':[{'unordered':true}]}`, ""},

		{"leftovers pair by shape", `[{'k':1,'p':5},{'k':1,'q':5}]`, `[{'k':1,'q':3},{'k':1,'p':2}]`, "", unordered, "$[0].p 5>2; $[1].q 5>3"},

		{"anyKeys", `{'a':{'n':1,'s':'x'},'b':{'n':2,'s':'y'}}`, `{'d':{'n':3,'s':'y'},'c':{'n':1,'s':'x'}}`, "", anyKeys, "$.b.n 2>3"},
		{"anyKeys counts", `{'a':1,'b':1}`, `{'c':1}`, "", anyKeys, "$.b 1>"},
		{"anyKeys names what is added", `{'a':1}`, `{'c':1,'d':2}`, "", anyKeys, "$.d >2"},
		{"anyKeys holds for one object", `{'a':{'x':1}}`, `{'b':{'y':1}}`, "", anyKeys, "$.a.x 1>; $.a.y >1"},
		{"anyKeys of a form", `{'k1':1,'n':2}`, `{'k2':2,'n':1}`, "", `{'rules':[{'anyKeys':true,'form':{'keys':'k.'}}]}`, "$.n 2>1; $.k1 1>2"},
		{"numericStrings", `['1.50','1e2','007','1','2']`, `['1.5','100','7',1,'2.2']`, "", `{'rules':[{'numericStrings':true,'tolerance':0.1}]}`, "$[2] '007'>'7'; $[3] '1'>1; $[4] '2'>'2.2'"},
		{"emptyIsNull", `[[],null,[],[0],'']`, `[null,{},{},null,null]`, "", `{'rules':[{'emptyIsNull':true}]}`, "$[2] []>{}; $[3] [0]>null; $[4] ''>null"},
		{"empty, null and missing", `{'a':[]}`, `{'b':{},'c':[1]}`, "", `{'rules':[{'emptyIsNull':true,'nullIsMissing':true}]}`, "$.c >[1]"},
		{"allowAdded", `{'a':{'x':1},'l':[],'gone':1}`, `{'a':{'x':1,'y':2},'b':1,'l':[1]}`, "", `{'rules':[{'allowAdded':true}]}`, "$.l[0] >1; $.gone 1>"},
		{"a mask", `['/7?t=ab','/7?t=ab']`, `['/7?t=cd','/8?t=cd']`, "", `{'rules':[{'form':{'mask':'t=([a-z]+)'}}]}`, "$[1] '/7?t=ab'>'/8?t=cd'"},
		{
			"seconds", `['2026-12-31T23:59:59Z','9 May 10:00:00','9 May 10:00:00','10:00:00Z']`, `['2027-01-01T00:00:01Z','8 May 10:00:01','9 May 10:00:06','10:00:00.0Z']`, "",
			`{'rules':[{'form':{'seconds':5}}]}`, "$[1] '9 May 10:00:00'>'8 May 10:00:01'; $[2] '9 May 10:00:00'>'9 May 10:00:06'; $[3] '10:00:00Z'>'10:00:00.0Z'",
		},
		{"bounds", `[1,1,1,20]`, `[9,10,1.5,2]`, "", `{'rules':[{'form':{'min':1,'max':9,'integer':true}}]}`, "$[1] 1>10; $[2] 1>1.5; $[3] 20>2"},
		{"a form holds for one value", `{'a':{'b':1}}`, `{'a':{'b':null}}`, "", `{'rules':[{'path':'$.a','form':{'nullable':true}}]}`, "$.a.b 1>null"},
		{"optional", `{'a':1,'b':1,'c':1}`, `{'b':2,'c':null}`, "", `{'rules':[{'form':{'optional':true}}]}`, "$.b 1>2; $.c 1>null"},

		{"key changed", `[{'id':1,'n':1}]`, `[{'id':2,'n':1}]`, "", byID, "$[0] {'id':1,'n':1}>; $[0] >{'id':2,'n':1}"},
		{"duplicate keys", `[{'id':1,'n':1},{'id':1,'n':2},{'id':1,'n':3}]`, `[{'id':1,'n':3},{'id':1,'n':9},{'id':1.0,'n':1}]`, "", byID, "$[1].n 2>9"},
		{"missing keys", `[{'id':1},{'x':1},5]`, `[5,{'x':2},{'id':1}]`, "", byID, "$[1].x 1>2"},
		{"a key leaves plain lists in order", `[1,2]`, `[2,1]`, "", byID, "$[0] 1>2; $[1] 2>1"},
		{"equal keys come first", `[{'id':1,'s':'a'},{'id':2,'s':'b'}]`, `[{'id':2,'s':'a'},{'id':1,'s':'b'}]`, "", `{'rules':[{'key':['id'],'tolerance':1}]}`, "$[0].s 'a'>'b'; $[1].s 'b'>'a'"},
		{"keys follow their settings", `[{'id':'2026-01-01T01:00:00+01:00','n':1}]`, `[{'id':'2026-01-01T00:00:00Z','n':2}]`, "", `{'rules':[{'key':['id'],'dates':true}]}`, "$[0].n 1>2"},
		{"an ignored key still pairs", `[{'id':1,'n':1},{'id':2,'n':2}]`, `[{'id':8,'n':2},{'id':9,'n':1}]`, "", `{'ignore':['$..id'],'rules':[{'key':['id']}]}`, ""},

		{"align edits in place", `[{'id':1,'n':1},{'id':2,'n':2}]`, `[{'id':7,'n':7},{'id':1,'n':5},{'id':2,'n':2}]`, "", aligned, "$[0] >{'id':7,'n':7}; $[0].n 1>5"},
		{"align keeps order", `['a','b','c']`, `['b','c','a']`, "", aligned, "$[0] 'a'>; $[2] >'a'"},
		{"align with a tolerance", `[1,2,3]`, `[1.01,9,2.01,3.01]`, "", `{'rules':[{'align':true,'tolerance':0.1}]}`, "$[1] >9"},
		{"align with a pasted path", `['a','b']`, `['x','a','b']`, "", `{'ignore':['$[0]'],'rules':[{'align':true}]}`, ""},
		{"align by key", `[{'id':1},{'id':2,'n':1}]`, `[{'id':3},{'id':2,'n':2}]`, "", `{'rules':[{'align':true,'key':['id']}]}`, "$[0] {'id':1}>; $[0] >{'id':3}; $[1].n 1>2"},
	})
}

func TestNoise(t *testing.T) {
	checkExamples(t, []example{
		{"a type that the control had", `{'a':'x'}`, `{'a':null}`, `{'a':null}`, "", "~$.a"},
		{"a type that neither had", `{'a':'x'}`, `{'a':1}`, `{'a':null}`, "", "$.a 'x'>1"},
		{"vanished", `{'a':1,'b':1}`, `{}`, `{'a':2}`, "", "$.a 1>; $.b 1>"},
		{"appeared in both", `{}`, `{'a':1,'b':1}`, `{'a':2}`, "", "$.b >1; ~$.a"},
		{"a null control is none", `{'a':1}`, `null`, `null`, "", "$ {'a':1}>null"},
		{"respelling is no difference", `[1,'a']`, `[2,'b']`, `[1.0,'\u0061']`, "", "$[0] 1>2; $[1] 'a'>'b'"},
		{"the control is held to the rules", `1`, `5`, `1.1`, `{'rules':[{'tolerance':0.5}]}`, "$ 1>5"},
		{"jitter", `[10,10.5,10.5]`, `[10.01,10.50001,10.50002]`, `[10.000000001,10.500000001,10.500000001]`, "", "$[0] 10>10.01; $[2] 10.5>10.50002; ~$[1]"},
		{"large integers do not jitter", `7000000000000`, `7000099999999`, `7000000000001`, "", "~$"},
		{"order", `[1,2,3]`, `[2,3,1]`, `[3,1,2]`, "", "~$"},
		{"a steady order counts", `['a','b','t1']`, `['b','a','t3']`, `['a','b','t2']`, "", "$[0] 'a'>'b'; $[1] 'b'>'a'; ~$[2]"},
		{"duplicates are not a shuffle", `[0,0,5,1,2]`, `[0,0,5,2,1]`, `[7,0,0,1,2]`, "", "$[3] 1>2; $[4] 2>1"},
		{"shuffled with jitter", `[1.5,2.5,3.5]`, `[3.51,1.4999999999,2.5000000001]`, `[2.4999999999,3.5000000001,1.5000000001]`, "", "$[2] 3.5>3.51; ~$; ~$[0]; ~$[1]"},
		{"swapped counts", `[{'id':1,'n':5,'t':1},{'id':2,'n':6,'t':2}]`, `[{'id':1,'n':6,'t':2},{'id':2,'n':5,'t':1}]`, `[{'id':2,'n':6,'t':8},{'id':1,'n':5,'t':9}]`, "", "$[0].n 5>6; $[1].n 6>5; ~$[0].t; ~$[1].t"},
		{"chance does not outvote a name", `[{'s':'a','x':1,'y':1},{'s':'b','x':2,'y':2}]`, `[{'s':'a','x':3,'y':3},{'s':'c','x':4,'y':4}]`, `[{'s':'a','x':2,'y':2},{'s':'b','x':1,'y':1}]`, "", "$[1].s 'b'>'c'; ~$[0].x; ~$[0].y; ~$[1].x; ~$[1].y"},
		{"shuffles within shuffles", `[['a','b'],['c','d']]`, `[['d','c'],['b','x']]`, `[['d','c'],['b','a']]`, "", "$[0][0] 'a'>'x'; ~$; ~$[0]; ~$[1]"},
		{"a shifted control", `[{'id':1,'n':1},{'id':2,'n':2}]`, `[{'id':1,'n':9},{'id':2,'n':2}]`, `[{'id':0,'n':0},{'id':1,'n':1},{'id':2,'n':2}]`, "", "$[0].n 1>9"},
		{"shifted alike", `['a','b']`, `['x','a','b']`, `['x','a','b']`, "", "~$[0]"},
		{"keyed", `[{'id':1,'t':1},{'id':2,'t':1}]`, `[{'id':2,'t':3},{'id':1,'t':3}]`, `[{'id':2,'t':1},{'id':1,'t':2}]`, `{'rules':[{'key':['id']}]}`, "$[1].t 1>3; ~$[0].t"},
		{"random keys", `{'k1':1,'k2':2,'n':5}`, `{'k5':3,'k6':1,'n':5}`, `{'k3':2,'k4':1,'n':5}`, "", "$.k2 2>3; ~$"},
		{"other fields are no random keys", `{'data':1}`, `{'result':1}`, `{'error':1}`, "", "$.data 1>; $.result >1"},
		{"JSON in a string is no free text", `'{\'t\':1,\'n\':1}'`, `'{\'t\':3,\'n\':2}'`, `'{\'t\':2,\'n\':1}'`, "", `$ '{\'t\':1,\'n\':1}'>'{\'t\':3,\'n\':2}'`},
		{"one old value has a form too", `[null,null]`, `['b','']`, `['a','a']`, "", "$[1] null>''; ~$[0]"},
		{"embedded", `'{\'t\':1,\'n\':1}'`, `'{\'t\':3,\'n\':2}'`, `'{\'t\':2,\'n\':1}'`, `{'rules':[{'embeddedJson':true}]}`, "$.n 1>2; ~$.t"},
	})
}
