package cli

import (
	"bufio"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/outfile"
	"chirograph/internal/service"
)

type batchFlags struct {
	outputsFlags
	learn, mismatches string
	force             bool
}

func newBatchCommand() *cobra.Command {
	var flags batchFlags
	command := &cobra.Command{
		Use:   "batch PAIRS.ndjson",
		Short: "Summarise a shadow run, and learn options for its noise",
		Long: "Compares many pairs of outputs, one on each line, as replay and proxy record them:\n\n" +
			`  {"id": "r1", "group": "GET /orders/{id}", "oldOutput": …, "newOutput": …, "controlOutput": …}` + "\n\n" +
			"id, group and controlOutput, a second run of the old code, are optional.\n" + outputsExitCodes + "\n" +
			"An invalid line, or no pairs at all, gives 1. --learn gives 0 once it has written its file.",
		Example: "  chirograph batch traffic.ndjson.gz\n" +
			"  chirograph batch traffic.ndjson --learn options.json\n" +
			"  chirograph batch release.ndjson --options options.json --mismatches differ.ndjson",
		Args: needsFiles(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command, func(comparer *service.Service) (bool, error) { return flags.batch(command, comparer, args[0]) })
		},
	}
	flags.register(command)
	command.Flags().StringVar(&flags.learn, "learn", "", "write the options that explain the noise to this `file`")
	command.Flags().StringVar(&flags.mismatches, "mismatches", "", "write the lines that differ to this `file`")
	command.Flags().BoolVar(&flags.force, "force", false, "let --learn and --mismatches replace a file")
	return command
}

func (f *batchFlags) batch(command *cobra.Command, comparer *service.Service, path string) (passed bool, err error) {
	comparer.Inputs().AddPaths(command.InOrStdin(), path, f.options)
	writing := outfile.Options{Inputs: comparer.Inputs(), NoReplace: !f.force}
	if err := f.check(command, path, writing); err != nil {
		return false, err
	}
	summary, err := f.sift(command, comparer, path, writing)
	if err == nil && f.learn != "" {
		err = saveLearned(f.learn, summary, writing)
	}
	if err != nil {
		return false, err
	}
	page := newPage(command.OutOrStdout())
	switch {
	case f.json:
		page.printf("%s\n", jsonText(summary))
	case f.learn != "":
		page.learned(summary, f.learn)
	default:
		page.summary(summary)
	}
	return summary.Match || f.learn != "", page.Flush()
}

// check refuses bad names before the work begins.
func (f *batchFlags) check(command *cobra.Command, path string, writing outfile.Options) error {
	for _, flag := range []string{"learn", "mismatches"} {
		switch name := command.Flag(flag).Value.String(); {
		case !command.Flags().Changed(flag):
		case name == "" || name == "-":
			return api.Errorf(api.InvalidArgs, "--%s needs the name of a file", flag)
		default:
			if err := outfile.Check(name, writing); err != nil {
				return err
			}
		}
	}
	learn, _ := filepath.Abs(f.learn)
	if mismatches, _ := filepath.Abs(f.mismatches); f.learn != "" && learn == mismatches {
		return api.Errorf(api.InvalidArgs, "--learn and --mismatches name the same file")
	}
	return checkStandardInput(path, f.options)
}

// sift runs the batch, and keeps its mismatches if they are asked for.
func (f *batchFlags) sift(command *cobra.Command, comparer *service.Service, path string, writing outfile.Options) (*api.BatchSummary, error) {
	if f.mismatches == "" {
		return summarise(command, comparer, path, nil)
	}
	writing.Private = true // the lines hold what the recording does
	file, err := outfile.Create(f.mismatches, writing)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	summary, err := summarise(command, comparer, path, buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err == nil {
		err = file.Commit()
	}
	return summary, err
}

func summarise(command *cobra.Command, comparer *service.Service, path string, mismatches io.Writer) (*api.BatchSummary, error) {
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
	return comparer.SiftBatch(command.Context(), pairs, options, mismatches)
}
