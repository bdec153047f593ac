package cli

import (
	"io"
	"strings"
	"testing"
)

type faultyReader struct{}

func (faultyReader) Read([]byte) (int, error) { panic("no such line") }

func TestAFaultIsNoVerdict(t *testing.T) {
	inContractFolder(t)
	var stderr strings.Builder
	if code := Run(t.Context(), []string{"compare", "-", "agreed.md"}, faultyReader{}, io.Discard, &stderr); code != 1 || !strings.Contains(stderr.String(), "unexpected fault: no such line") {
		t.Errorf("it exited with %d: %s", code, &stderr)
	}
}
