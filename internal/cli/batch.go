package cli

import (
	"io"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/service"
)

func newBatchCommand() *cobra.Command {
	var flags outputsFlags
	command := &cobra.Command{
		Use:   "batch PAIRS.ndjson",
		Short: "Summarise a shadow run, and suggest options for its noise",
		Long: "Compares many pairs of outputs, one on each line:\n\n" +
			`  {"id": "r1", "oldOutput": …, "newOutput": …, "controlOutput": …}` + "\n\n" +
			"id and controlOutput, a second run of the old code, are optional. " + outputsExitCodes + "\n" +
			"An invalid line, or no pairs at all, gives 1.",
		Example: "  chirograph batch traffic.ndjson.gz\n" +
			"  chirograph batch traffic.ndjson --json | jq .suggestedOptions > options.json\n" +
			"  chirograph batch release.ndjson --options options.json",
		Args: needsFiles(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command, func(comparer *service.Service) (bool, error) {
				if err := checkStandardInput(args[0], flags.options); err != nil {
					return false, err
				}
				summary, err := summarise(command, comparer, args[0])
				if err != nil {
					return false, err
				}
				if flags.json {
					return summary.Match, writeJSON(command.OutOrStdout(), summary)
				}
				page := newPage(command.OutOrStdout())
				page.summary(summary)
				return summary.Match, page.Flush()
			})
		},
	}
	flags.register(command)
	return command
}

func summarise(command *cobra.Command, comparer *service.Service, path string) (*api.BatchSummary, error) {
	options, err := readFlagFile(command, comparer, "options")
	if err != nil {
		return nil, err
	}
	file, size, err := comparer.OpenOutputs(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var pairs io.Reader = file
	if isTerminal(command.ErrOrStderr()) {
		bar := newProgress(file, size, command.ErrOrStderr())
		defer bar.erase()
		pairs = bar
	}
	return comparer.CompareBatch(command.Context(), pairs, options)
}
