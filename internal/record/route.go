package record

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// Names that have a digit: v2, v1beta1, oauth2, top10, i18n, 2fa, s3.
	nameWithDigit = regexp.MustCompile(`^(v\d{1,2}(\.\d+)?([a-z]+\d*)?|[a-z]{3,}\d{1,2}|[a-z]\d\d[a-z]|2fa|3ds|s3|ec2)$`)
	// What may follow an id: 7.json, 7:cancel.
	idSuffix = regexp.MustCompile(`[.:][A-Za-z]{2,}$`)
)

// route is the first of the given routes that fits a path, or else the path with its ids as {id}.
func route(path string, routes []string) string {
	segments := strings.Split(path, "/")
	for i := range segments {
		segments[i], _, _ = strings.Cut(segments[i], ";")
	}
	for _, given := range routes {
		if slices.EqualFunc(strings.Split(given, "/"), segments, fits) {
			return given
		}
	}
	for i, segment := range segments {
		switch plain := unescaped(segment); {
		case strings.Contains(plain, "@") && !strings.HasPrefix(plain, "@"):
			segments[i] = "{id}"
		case strings.ContainsAny(plain, "0123456789"):
			if suffix := idSuffix.FindString(plain); !nameWithDigit.MatchString(strings.TrimSuffix(plain, suffix)) {
				segments[i] = "{id}" + suffix
			}
		}
	}
	return strings.Join(segments, "/")
}

func fits(pattern, segment string) bool {
	return pattern == segment || pattern == unescaped(segment) || segment != "" && strings.HasPrefix(pattern, "{") && strings.HasSuffix(pattern, "}")
}
