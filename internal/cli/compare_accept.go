package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"chirograph/internal/charset"
)

var wellFormedID = regexp.MustCompile(`^[0-9a-f]{16}$`)

// acceptedIDs joins the ids of the command line to those of the files that it names.
func acceptedIDs(lists, files []string) ([]string, error) {
	ids := splitPatterns(lists)
	for _, name := range files {
		more, err := readIDs(name)
		if err != nil {
			return nil, fmt.Errorf("--accept-file: %w", err)
		}
		ids = append(ids, more...)
	}
	return ids, nil
}

// readIDs refuses what is no id, since a report given by mistake would otherwise accept all that it lists.
func readIDs(name string) (ids []string, err error) {
	const mostBytes = 1 << 20
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostBytes {
		return nil, fmt.Errorf("%s is over 1 MiB", name)
	}
	if data, err = charset.UTF8(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for number, line := range strings.Split(string(data), "\n") {
		line, _, _ = strings.Cut(line, "#")
		for _, id := range splitPatterns(strings.Fields(line)) {
			if !wellFormedID.MatchString(id) {
				return nil, fmt.Errorf("%s, line %d: %.40q is not an id; start a comment with #", name, number+1, id)
			}
			ids = append(ids, id)
		}
	}
	return ids, nil
}
