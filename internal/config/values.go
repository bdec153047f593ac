package config

import (
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"
)

func integerUpTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > most {
			return 0, fmt.Errorf("%q is not a whole number from 0 to %d", text, most)
		}
		return n, nil
	}
}

// sizeUnits follows Kubernetes: "Mi" is binary and "M" decimal, each with or without a "B".
var sizeUnits = map[string]float64{
	"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30,
}

func sizeBetween(least, most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		digits := strings.TrimRightFunc(text, unicode.IsLetter)
		unit, known := sizeUnits[strings.TrimSuffix(strings.ToLower(text[len(digits):]), "b")]
		number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if err != nil || !known {
			return 0, fmt.Errorf("%q is not a size, such as 67108864, 512MiB or 2GiB", text)
		}
		if size := number * unit; size >= float64(least) && size <= float64(most) {
			return int64(size), nil
		}
		return 0, fmt.Errorf("%q is not between %d and %d bytes", text, least, most)
	}
}

// parseDuration wants a unit, since a bare number means seconds to some and milliseconds to others.
func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, fmt.Errorf("%q is not a time with its unit, such as 60s or 5m", text)
	}
	return duration, nil
}

func parseFolder(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", path)
	}
	return filepath.Abs(path)
}

func parseHost(text string) (string, error) {
	host := strings.Trim(text, "[]")
	if _, err := netip.ParseAddr(host); err != nil && strings.ContainsAny(host, ":/ ") {
		return "", fmt.Errorf("%q is not a host name or address; the port goes in PORT", text)
	}
	return host, nil
}

func parsePrefix(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fmt.Errorf("%q is not an address or a range, such as 10.0.0.0/8", text)
	}
	return prefix, nil
}

// parseOrigin returns an origin as browsers send it: in lower case, without a default port.
func parseOrigin(text string) (string, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || u.Scheme == "" || u.Host == "" || u.Path != "" || strings.Contains(u.Host, "*") {
		return "", fmt.Errorf("%q is not an origin, such as https://app.example.com", text)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPort), nil
}

func listOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var values []T
		for item := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
			value, err := parse(item)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
		return values, nil
	}
}
