package record

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Service is where a service answers: a scheme and a host, and perhaps a path to put before each request's.
type Service struct{ url *url.URL }

// ParseService reads a URL such as http://localhost:8080/api. Its errors do not quote it, since it may hold a password.
func ParseService(text string) (*Service, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, errors.New("want a URL such as http://localhost:8080")
	case u.RawQuery != "" || u.Fragment != "":
		return nil, errors.New("a service's URL has no query or fragment")
	}
	u.Path, u.RawPath = strings.TrimRight(u.Path, "/"), strings.TrimRight(u.EscapedPath(), "/")
	return &Service{u}, nil
}

// String is the service's origin.
func (s *Service) String() string { return s.url.Scheme + "://" + s.url.Host }

// IsAt tells whether the service's URL plainly names a listener of this machine.
func (s *Service) IsAt(listener *net.TCPAddr) bool {
	ip := net.ParseIP(strings.Replace(s.url.Hostname(), "localhost", "127.0.0.1", 1))
	sameHost := ip.Equal(listener.IP) || ip.IsLoopback() && listener.IP.IsUnspecified()
	return sameHost && cmp.Or(s.url.Port(), "80") == strconv.Itoa(listener.Port)
}

// address returns a copy of a request that goes to the service, whatever host it named.
func (s *Service) address(request *http.Request, extra http.Header) *http.Request {
	out := *request
	out.URL = &url.URL{
		Scheme: s.url.Scheme, Host: s.url.Host,
		Path: s.url.Path + request.URL.Path, RawPath: s.url.RawPath + request.URL.EscapedPath(),
		RawQuery: request.URL.RawQuery, ForceQuery: request.URL.ForceQuery,
	}
	out.Host = extra.Get("Host")
	if len(extra) > 0 || s.url.User != nil {
		out.Header = maps.Clone(request.Header)
		maps.Copy(out.Header, extra)
	}
	if user := s.url.User; user != nil {
		password, _ := user.Password()
		out.SetBasicAuth(user.Username(), password)
	}
	return &out
}

// newTransport follows no redirect, and takes no proxy from the environment: requests go to the services and nowhere else.
func newTransport() *http.Transport {
	const connectTimeout = 10 * time.Second
	return &http.Transport{
		DialContext:            (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout:    connectTimeout,
		ExpectContinueTimeout:  time.Second,
		IdleConnTimeout:        time.Minute,
		MaxIdleConnsPerHost:    256,
		MaxResponseHeaderBytes: http.DefaultMaxHeaderBytes,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
	}
}

// answer is what a service said, or else why it said nothing.
type answer struct {
	status  int
	header  http.Header
	body    content
	failure string
}

func (r *Recorder) call(ctx context.Context, service *Service, request *Request) *answer {
	ctx, cancel := context.WithTimeout(ctx, r.config.Timeout)
	defer cancel()
	out := &http.Request{Method: request.Method, URL: request.URL, Header: request.Header, ContentLength: int64(len(request.Body))}
	if len(request.Body) > 0 {
		out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(request.Body)), nil }
		out.Body, _ = out.GetBody()
	}
	response, err := r.transport.RoundTrip(service.address(out.WithContext(ctx), r.config.Header))
	if err != nil {
		return r.failed(ctx, err)
	}
	defer response.Body.Close()
	return r.receive(ctx, response, response.Body)
}

func (r *Recorder) receive(ctx context.Context, response *http.Response, body io.Reader) *answer {
	a := &answer{status: response.StatusCode, header: response.Header, body: content{budget: r.budget}}
	if err := a.body.readFrom(ctx, body, encodingOf(response)); err != nil {
		a.body.release()
		return r.failed(ctx, fmt.Errorf("the body of a %d answer broke off: %w", response.StatusCode, innermost(err)))
	}
	return a
}

func (r *Recorder) failed(ctx context.Context, err error) *answer {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &answer{failure: fmt.Sprintf("no whole answer in %v (--timeout)", r.config.Timeout)}
	case err == io.EOF:
		return &answer{failure: "the connection was closed without an answer"}
	}
	// A malformed answer is quoted in its error, and may be a line with a cookie.
	cause, _, _ := strings.Cut(innermost(err).Error(), `"`)
	return &answer{failure: strings.TrimRight(cause, ": ")}
}

// innermost takes the addresses off a network error, whose ports differ with each call.
func innermost(err error) error {
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network.Err
	}
	return err
}
