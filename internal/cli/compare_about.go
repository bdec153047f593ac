package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

var compareExitCodes = map[int]string{
	0: "clean: the wording is the same",
	1: "an error: nothing was compared",
	2: "substantive, or a negotiation has no agreed round or lacks sign-offs",
	3: "cosmetic or typographic differences only",
	4: "clauses moved, with the same wording",
	5: "filled: with --executed, only blanks were filled in",
}

func describeExitCodes() string {
	lines := make([]string, len(compareExitCodes))
	for code, meaning := range compareExitCodes {
		lines[code] = fmt.Sprintf("  %d  %s", code, meaning)
	}
	return strings.Join(lines, "\n")
}

// explainVerdict writes key=value facts, with the keys that compare-cli gives them.
func explainVerdict(w io.Writer, result *service.Result, request api.DocumentsRequest) {
	report := &result.Report
	why := func(format string, args ...any) {
		fmt.Fprintln(w, "why:", render.Harmless(fmt.Sprintf(format, args...)))
	}
	input := func(role string, side *api.Side) {
		why("input.%s=%s format=%s lossiness=%s clauses=%d", role, side.Path, side.Format, side.Lossiness, side.ClausesTotal)
		for _, entry := range side.SetAside {
			why("set_aside.%s=%s count=%d text=%.80q", role, entry.Rule, entry.Count, entry.Text)
		}
	}
	input("base", &report.Base)
	input("candidate", &report.Candidate)
	why("detection.tier.base=%s detection.tier.candidate=%s", report.Base.DetectionTier, report.Candidate.DetectionTier)
	for _, rule := range compare.Rules() {
		if count := result.Script.Fired[rule.Name]; count > 0 {
			why("rule.%s=%d %s", rule.Name, count, rule.Doc)
		}
	}
	c := report.Summary.Differences
	why("classes.cosmetic=%d typographic=%d substantive=%d added=%d removed=%d moved=%d", c.Cosmetic, c.Typographic, c.Substantive, c.Added, c.Removed, c.Moved)
	why("exit_class=%s exit_code=%d", report.ExitClass, report.ExitCode)
	why("strict=%t strict_cosmetic=%t", request.Strict, request.StrictCosmetic)
	if request.OnlyClauses != nil || request.IgnoreClauses != nil {
		list := func(patterns []string) string { return cmp.Or(strings.Join(patterns, "|"), "-") }
		why("filter.only_clauses=%s filter.ignore_clauses=%s filter.suppressed=%d",
			list(request.OnlyClauses), list(request.IgnoreClauses), report.Summary.SuppressedByFilter)
	}
}

func writeCompletion(command *cobra.Command, shell string) error {
	switch shell {
	case "bash":
		return command.Root().GenBashCompletionV2(command.OutOrStdout(), true)
	case "zsh":
		return command.Root().GenZshCompletion(command.OutOrStdout())
	default:
		return fmt.Errorf("--completion takes bash or zsh, not %q", shell)
	}
}

type (
	catalog struct {
		Name        string         `json:"name"`
		Bin         string         `json:"bin"`
		Version     string         `json:"version"`
		Description string         `json:"description"`
		Usage       []string       `json:"usage"`
		Flags       []catalogFlag  `json:"flags"`
		ExitCodes   map[int]string `json:"exitCodes"`
	}
	catalogFlag struct {
		Name    string   `json:"name"`
		Aliases []string `json:"aliases,omitempty"`
		Type    string   `json:"type,omitempty"`
		Arg     string   `json:"arg,omitempty"`
		Help    string   `json:"help"`
	}
)

// writeCatalog describes the command to a program.
func writeCatalog(command *cobra.Command, format string) error {
	if format != "json" {
		return fmt.Errorf("--catalog takes json, not %q", format)
	}
	about := catalog{
		Name:        command.Root().Name(),
		Bin:         command.CommandPath(),
		Version:     command.Version,
		Description: command.Short,
		ExitCodes:   compareExitCodes,
	}
	for line := range strings.Lines(command.Example) {
		about.Usage = append(about.Usage, strings.TrimSpace(line))
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		entry := catalogFlag{Name: "--" + flag.Name}
		if entry.Arg, entry.Help = pflag.UnquoteUsage(flag); entry.Arg == "" {
			entry.Type = "boolean"
		}
		if flag.Shorthand != "" {
			entry.Aliases = []string{"-" + flag.Shorthand}
		}
		about.Flags = append(about.Flags, entry)
	})
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(about)
}
