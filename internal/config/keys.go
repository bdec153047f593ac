package config

import (
	"errors"
	"fmt"
	"strings"
)

var errBadToken = errors.New("a token must be ASCII letters, digits and punctuation, without spaces")

// Tokens returns every valid token: API_KEY, and those that API_KEY_FILE holds now.
func (s Server) Tokens() ([]string, error) {
	var tokens []string
	if s.APIKeyFile != "" {
		var err error
		if tokens, err = readKeyFile(s.APIKeyFile); err != nil {
			return nil, fmt.Errorf("API_KEY_FILE: %w", err)
		}
	}
	if s.APIKey != "" {
		tokens = append(tokens, s.APIKey)
	}
	return tokens, nil
}

// readKeyFile reads one token a line. Blank lines and those that begin with # are skipped.
func readKeyFile(path string) ([]string, error) {
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	var tokens []string
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if _, err := parseToken(line); err != nil {
			return nil, fmt.Errorf("line %d of %s: %w", i+1, path, err)
		}
		tokens = append(tokens, line)
	}
	if len(tokens) == 0 {
		return nil, fmt.Errorf("%s holds no token; put one on each line", path)
	}
	return tokens, nil
}

func parseToken(token string) (string, error) {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errBadToken
	}
	return token, nil
}
