package httpapi

import (
	"testing"

	"chirograph/api"
)

func TestABatchsFormHasOptionsAndThenPairs(t *testing.T) {
	const (
		options = "--b\r\nContent-Disposition: form-data; name=options\r\n\r\n" + `{"rules":[{"tolerance":1}]}` + "\r\n"
		pairs   = "--b\r\nContent-Disposition: form-data; name=pairs\r\n\r\n" + `{"oldOutput":1,"newOutput":2}` + "\r\n"
		end     = "--b--\r\n"
	)
	f := start(t)
	post := func(body string) reply {
		return f.post("/mcp/compare/batch", body, "Content-Type", "multipart/form-data; boundary=b")
	}
	post(options+pairs+end).want(t, 200, `"match":true`)
	post(pairs+end).want(t, 200, `"mismatched":1`)
	post(pairs+options+end).wantFailure(t, api.InvalidArgs, "and then pairs")
	post(options+end).wantFailure(t, api.InvalidArgs, "and then pairs")
	post(options+pairs).wantFailure(t, api.InvalidArgs, "closing boundary")
}
