package accuracy

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"chirograph/api"
	"chirograph/internal/config"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

// Outcome is what the gate said of a pair.
type Outcome struct {
	Pair Pair
	// Refusal is set if the pair was not compared.
	Refusal *api.Error
	report  report
}

// Run compares the pairs. The program must call pdfworker.ServeIfWorker when it starts.
func Run(ctx context.Context, pairs []Pair) ([]Outcome, error) {
	gate := service.New(service.Config{Limits: config.DefaultLimits(), ReadsAnyPath: true})
	defer gate.Close()
	outcomes := make([]Outcome, len(pairs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pair := range pairs {
		group.Go(func() error {
			outcomes[i].Pair = pair
			result, err := gate.CompareDocuments(ctx, pair.request, render.JSON)
			if err != nil {
				outcomes[i].Refusal = service.Failure(err)
				return nil
			}
			outcomes[i].report, err = asCallerSees[report](result.Report)
			return err
		})
	}
	return outcomes, group.Wait()
}
