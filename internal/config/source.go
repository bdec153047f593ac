package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"chirograph/internal/charset"
)

// Source gives a setting's value, or "" where it has none.
type Source func(name string) string

// Environment returns the process's environment, backed by the file at dotenvPath if there is one.
// The file's values do not enter the environment, so child processes never inherit them.
// If names are given, no other setting is seen, so that another program's .env cannot stop a command.
func Environment(dotenvPath string, only ...string) (Source, error) {
	saved, err := readDotenv(dotenvPath, only)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dotenvPath, err)
	}
	return func(name string) string {
		if only != nil && !slices.Contains(only, name) {
			return ""
		}
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return value
		}
		return strings.TrimSpace(saved[name])
	}, nil
}

func readDotenv(path string, only []string) (map[string]string, error) {
	// A folder of this name is a Python environment, not ours.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return map[string]string{}, nil
	}
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	if values, ok := parseDotenv(lines); ok {
		return values, nil
	}
	if only != nil {
		for i, line := range lines {
			if !slices.ContainsFunc(only, func(name string) bool { return slices.Contains(words.FindAllString(line, 2), name) }) {
				lines[i] = ""
			}
		}
		if values, ok := parseDotenv(lines); ok {
			return values, nil
		}
	}
	// The parser's own errors quote the file, keys included, so find the line without them.
	good := len(lines) - 1
	for ; good > 0; good-- {
		if _, ok := parseDotenv(lines[:good]); ok {
			break
		}
	}
	return nil, fmt.Errorf("line %d is not NAME=value, or its quote is never closed", good+1)
}

// words finds the name on a line, which may come second, after "export".
var words = regexp.MustCompile(`\w+`)

// commentOnly matches "NAME= # comment", whose comment the parser would take for the value.
var commentOnly = regexp.MustCompile(`(?m)^([\w \t]+=)[ \t]+#.*`)

func parseDotenv(lines []string) (map[string]string, bool) {
	// The parser would expand $NAME, and so silently shorten a key that holds a dollar sign.
	const dollar = "\x00"
	text := commentOnly.ReplaceAllString(strings.Join(lines, "\n"), "$1")
	values, err := godotenv.Unmarshal(strings.ReplaceAll(text, "$", dollar) + "\n")
	for name, value := range values {
		values[name] = strings.ReplaceAll(value, dollar, "$")
	}
	return values, err == nil
}

// readLines reads a small text file in any Unicode encoding, with any line ends.
func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = charset.UTF8(data); err != nil {
		return nil, err
	}
	// Files that were joined keep a byte order mark in the middle; DOS ends a file with ^Z.
	tidy := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")
	return strings.Split(tidy.Replace(string(data)), "\n"), nil
}
