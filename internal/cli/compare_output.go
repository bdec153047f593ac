package cli

import (
	"io"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"chirograph/internal/outfile"
)

// reportBeginning matches the renderings that state a verdict: text, JSON, SARIF and HTML.
// A Word or PDF redline is a document that someone may have worked on since, so it never counts.
var reportBeginning = regexp.MustCompile(`^(?s:verdict: .*\n  base: ` +
	`|\d+ copies, the worst first:\n` +
	`|\{\s*"ok": ?\w+,\s*"exit_class":` +
	`|\{\s*"\$schema": "[^"]*sarif.*"driver": \{\s*"name": "chirograph"` +
	`|<!doctype html>.*Content-Security-Policy.*<title>Redline: )`)

// removeEarlierReport keeps the verdict of an earlier run from being taken for that of one that failed.
func removeEarlierReport(name string, inputs *outfile.Inputs) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || outfile.Check(name, outfile.Options{Inputs: inputs}) != nil {
		return
	}
	file, err := os.Open(name)
	if err != nil {
		return
	}
	beginning, _ := io.ReadAll(io.LimitReader(file, 4<<10)) // what cannot be read is not known for ours
	file.Close()
	if reportBeginning.Match(beginning) {
		outfile.Remove(name)
	}
}

// onInterrupt calls tidy before a signal ends the program, until stop is called.
func onInterrupt(tidy func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if received, ok := (<-signals).(syscall.Signal); ok {
			tidy()
			os.Exit(128 + int(received))
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
