// Chirograph says whether what matters has changed between two JSON outputs, or two copies of a contract.
package main

import (
	"context"
	"os"

	"chirograph/internal/cli"
	"chirograph/internal/extract/pdfworker"
)

func main() {
	pdfworker.ServeIfWorker()
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
