// Package config reads the settings. Each error names the setting at fault, and none quotes a token.
package config

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

// MinMemoryLimit is the least that leaves room for the program, a PDF worker and a request.
const MinMemoryLimit = 256 << 20

// Limits are the settings that hold wherever a comparison is made.
type Limits struct {
	// BaseDir and OutputDir are absolute, or empty.
	BaseDir, OutputDir string
	MaxBodyBytes       int64
	MemoryLimit        int64
	RequestTimeout     time.Duration
}

// Server holds the settings of the HTTP service.
type Server struct {
	// Host is empty for all addresses.
	Host       string
	Port       int
	APIKey     string
	APIKeyFile string
	// RateLimit is in requests a minute for each token; 0 is no limit.
	RateLimit      int
	TrustedProxies []netip.Prefix
	AllowedOrigins []string
}

// DefaultLimits returns the limits that hold where nothing is set.
func DefaultLimits() Limits {
	return Limits{MaxBodyBytes: 64 << 20, MemoryLimit: 1 << 30, RequestTimeout: time.Minute}
}

// The settings that a command uses, for Environment: those of stdio, of the terminal, and of healthcheck.
var (
	LimitSettings    = []string{"COMPARE_MCP_BASE_DIR", "COMPARE_MCP_OUTPUT_DIR", "MAX_BODY_BYTES", "MEMORY_LIMIT", "REQUEST_TIMEOUT"}
	TerminalSettings = []string{"COMPARE_MCP_BASE_DIR", "MAX_BODY_BYTES", "MEMORY_LIMIT"}
	AddressSettings  = []string{"HOST", "PORT"}
)

// LoadLimits reads the limits.
func LoadLimits(source Source) (Limits, error) {
	limits := DefaultLimits()
	err := errors.Join(
		set(source, "COMPARE_MCP_BASE_DIR", &limits.BaseDir, parseFolder),
		set(source, "COMPARE_MCP_OUTPUT_DIR", &limits.OutputDir, parseFolder),
		set(source, "MAX_BODY_BYTES", &limits.MaxBodyBytes, sizeBetween(1, 1<<30)),
		set(source, "MEMORY_LIMIT", &limits.MemoryLimit, sizeBetween(MinMemoryLimit, 1<<40)),
		set(source, "REQUEST_TIMEOUT", &limits.RequestTimeout, parseDuration),
	)
	return limits, err
}

// LoadServer reads the settings of the HTTP service.
func LoadServer(source Source) (Server, error) {
	server := Server{Port: 3000, RateLimit: 60000, APIKeyFile: source("API_KEY_FILE")}
	err := errors.Join(
		set(source, "HOST", &server.Host, parseHost),
		set(source, "PORT", &server.Port, integerUpTo(65535)),
		set(source, "API_KEY", &server.APIKey, parseToken),
		set(source, "RATE_LIMIT", &server.RateLimit, integerUpTo(1<<31-1)),
		set(source, "TRUSTED_PROXIES", &server.TrustedProxies, listOf(parsePrefix)),
		set(source, "ALLOWED_ORIGINS", &server.AllowedOrigins, listOf(parseOrigin)),
	)
	if err != nil || server.HasKey() {
		return server, err
	}
	if server.Host == "" {
		server.Host = "127.0.0.1"
	}
	if !isLoopback(server.Host) {
		return server, fmt.Errorf("HOST: %s can be reached from other machines, and no key is set; set API_KEY or API_KEY_FILE", server.Host)
	}
	return server, nil
}

// LoadAddress reads only HOST and PORT, and returns where to reach a server on this machine.
func LoadAddress(source Source) (string, error) {
	server := Server{Port: 3000}
	err := errors.Join(
		set(source, "HOST", &server.Host, parseHost),
		set(source, "PORT", &server.Port, integerUpTo(65535)),
	)
	return server.LocalAddress(), err
}

// HasKey reports whether the operator has chosen the tokens.
func (s Server) HasKey() bool { return s.APIKey != "" || s.APIKeyFile != "" }

// ListenAddress returns the address to listen on.
func (s Server) ListenAddress() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

// LocalAddress returns the address that a client on the same machine calls.
func (s Server) LocalAddress() string {
	if address, err := netip.ParseAddr(s.Host); s.Host == "" || err == nil && address.IsUnspecified() {
		s.Host = "127.0.0.1"
	}
	return s.ListenAddress()
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// set parses the named setting into target, which keeps its default if the setting is empty.
func set[T any](source Source, name string, target *T, parse func(string) (T, error)) error {
	text := source(name)
	if text == "" {
		return nil
	}
	value, err := parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	*target = value
	return nil
}
