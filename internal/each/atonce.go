package each

import "sync"

// AtOnce runs two jobs side by side. The second starts sooner. A panic in either reaches the caller, who can recover from it.
func AtOnce(first, second func()) {
	var failure any
	var done sync.WaitGroup
	done.Go(func() {
		defer func() { failure = recover() }()
		first()
	})
	defer func() {
		if done.Wait(); failure != nil {
			panic(failure)
		}
	}()
	second()
}
