package record

import (
	"net/url"
	"regexp"
	"strings"
)

const (
	redacted        = "[redacted]"
	redactedChanged = "[redacted, changed]"
)

var (
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	secretName = regexp.MustCompile(`token|secret|passw|passphrase|passcode|credential|signature|session|sessid|cookie|authorization|bearer|apikey|jwt|[cx]srf|` +
		`keys?([^a-z]|$)|(^|[^a-z])(auth|authentication|hmac|otp|pass|pw|pwd|sid|sig)([^a-z]|$)`)
	// The parts of a secret header that are too long to turn up elsewhere by chance.
	credential = regexp.MustCompile(`[^\s;,="]{8,}`)
	// A parameter's name, in a query, a fragment or a path such as /cart;jsessionid=1.
	parameterName = regexp.MustCompile(`[?&#;]([^?&#;=\s]+)=`)
	parameter     = regexp.MustCompile(`[?&#][^?&#;=\s]+=[^&#>\s]*|;[^?&#;=\s]+=[^?&#>\s]*`)
)

// isSecret tells a header or parameter that is named like a key, token or password.
func isSecret(name string) bool {
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2"))
	// Access-Control-Allow-Credentials is a policy.
	return secretName.MatchString(name) && !strings.HasPrefix(name, "access-control-")
}

// A hider returns what is written for the secret at a place, such as a header's name.
type hider func(place, secret string) string

// secrets remembers those of one answer, by place.
type secrets map[string]string

func (s secrets) hide(place, secret string) string {
	s[place] += secret + "\n" // a parameter may be repeated
	return redacted
}

// hideAgainst still shows that a secret changed, where the two old runs agree on it.
func hideAgainst(old, control secrets) hider {
	seen := secrets{}
	return func(place, secret string) string {
		seen.hide(place, secret)
		if was := old[place]; was != "" && was == control[place] && !strings.HasPrefix(was, seen[place]) {
			return redactedChanged
		}
		return redacted
	}
}

// hideParameters hides the secret parameters of the URLs in a text, and those that hold such a URL, escaped.
func hideParameters(text string, hide hider) string {
	if !strings.Contains(text, "=") {
		return text
	}
	return parameter.ReplaceAllStringFunc(text, func(match string) string {
		name, value, _ := strings.Cut(match, "=")
		if value == "" || !holdsSecret(match) {
			return match
		}
		return name + "=" + hide(name[1:], value)
	})
}

// holdsSecret tells ?token=1, and also ?next=%2Fhome%3Ftoken%3D1.
func holdsSecret(text string) bool {
	const mostEscapings = 3
	for range mostEscapings {
		text = unescaped(text)
	}
	for _, name := range parameterName.FindAllStringSubmatch(text, -1) {
		if isSecret(name[1]) {
			return true
		}
	}
	return false
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
