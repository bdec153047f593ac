package each

import "testing"

func TestAPanicInEitherJobReachesTheCallerOnceBothHaveEnded(t *testing.T) {
	for failing := range 2 {
		var ended bool
		jobs := [2]func(){func() { ended = true }, func() { ended = true }}
		jobs[failing] = func() { panic("broken") }
		func() {
			defer func() {
				if cause := recover(); cause != "broken" || !ended {
					t.Errorf("job %d: got %v, other job ended: %v", failing, cause, ended)
				}
			}()
			AtOnce(jobs[0], jobs[1])
		}()
	}
}
