package auth

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	long := strings.Repeat("x", 300)
	keys := NewKeyring([]string{"first", long, ""})
	for header, want := range map[string]bool{
		"Bearer first": true, "bearer first": true, "BEARER  first ": true, "Bearer " + long: true,
		"": false, "Bearer": false, "Bearer ": false, "first": false, "Basic first": false, "Bearerfirst": false,
		"Bearer FIRST": false, "Bearer firs": false, "Bearer first1": false, "Bearer " + long[1:]: false,
	} {
		if _, ok := keys.Check(header); ok != want {
			t.Errorf("%.30q: got %t", header, ok)
		}
	}
}

func TestATokenKeepsItsIDThroughRotation(t *testing.T) {
	keys := NewKeyring([]string{"old", "kept"})
	before, _ := keys.Check("Bearer kept")
	keys.Replace([]string{"kept", "new"})
	after, _ := keys.Check("Bearer kept")
	added, addedOK := keys.Check("Bearer new")
	if _, ok := keys.Check("Bearer old"); ok || !addedOK || before != after || added == after {
		t.Errorf("old is valid: %t; ids %q, %q, %q", ok, before, after, added)
	}
}
