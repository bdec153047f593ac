//go:build e2e

package accuracy

import "testing"

func TestScans(t *testing.T) { runSets(t, true) }
