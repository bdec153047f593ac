package record

import (
	"cmp"
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"time"
)

// Proxy passes callers to the old service, and records copies of their requests. Once stop is closed it lets
// callers finish, for the timeout at most, and then the copies; the context ends it at once.
//
// If the recording cannot be written, Proxy calls broken, goes on serving, and returns that error in the end.
func (r *Recorder) Proxy(ctx context.Context, listener net.Listener, stop <-chan struct{}, broken func(error)) error {
	defer r.transport.CloseIdleConnections()
	copier := newCopier(r, broken)
	var workers sync.WaitGroup
	for range r.config.Concurrency {
		workers.Go(func() { copier.work(ctx) })
	}

	// Only its context ends an upgraded connection.
	callers, hangUp := context.WithCancel(ctx)
	defer hangUp()
	server := newServer(copier)
	server.BaseContext = func(net.Listener) context.Context { return callers }
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-stop:
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(ctx, r.config.Timeout)
	defer cancel()
	_ = server.Shutdown(grace) // what outlasts it is a stream
	hangUp()
	server.Close()
	copier.close()
	workers.Wait()
	if ctx.Err() != nil {
		err = ErrStopped
	}
	return cmp.Or(copier.failure(), err)
}

func newServer(transport http.RoundTripper) *http.Server {
	// Errors are in the recording, and a log of them could quote a request.
	silent := log.New(io.Discard, "", 0)
	proxy := &httputil.ReverseProxy{
		Rewrite:       forward,
		Transport:     transport,
		BufferPool:    buffers,
		FlushInterval: 50 * time.Millisecond,
		ErrorLog:      silent,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
			http.Error(w, "chirograph proxy: the service gave no answer", http.StatusBadGateway)
		},
	}
	return &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			w.Header()["Content-Type"] = nil // or one is guessed where the service sent none
			// Or the answer's first byte would close the request's body under the transport, which then cuts the answer short.
			_ = http.NewResponseController(w).EnableFullDuplex() // every HTTP/1 connection can
			proxy.ServeHTTP(w, request)
			// In full duplex, net/http drops a connection whose body it has to finish itself. A caller that asked before sending may never send.
			if request.Header.Get("Expect") == "" {
				request.Body.Close()
			}
		}),
		ReadHeaderTimeout: 30 * time.Second,
		IdleTimeout:       5 * time.Minute,
		ErrorLog:          silent,
	}
}

// forward keeps what ReverseProxy would take out: a query that Go cannot parse, and what a load balancer said of the caller.
func forward(request *httputil.ProxyRequest) {
	in, out := request.In.Header, request.Out.Header
	request.Out.URL.RawQuery = request.In.URL.RawQuery
	out["X-Forwarded-For"] = in["X-Forwarded-For"]
	request.SetXForwarded()
	for _, name := range []string{"Forwarded", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, ok := in[name]; ok {
			out[name] = values
		}
	}
}
