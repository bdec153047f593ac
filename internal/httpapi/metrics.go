package httpapi

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"chirograph/internal/service"
)

// metrics takes no label from a request: routes and statuses are ours, so the series are few.
type metrics struct {
	handler  http.Handler
	requests *prometheus.CounterVec
	duration *prometheus.HistogramVec
	inFlight prometheus.Gauge
}

func newMetrics(svc *service.Service, droppedLogLines func() int64) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	with.NewGauge(prometheus.GaugeOpts{
		Name:        "chirograph_build_info",
		Help:        "Always 1; the label gives the version.",
		ConstLabels: prometheus.Labels{"version": svc.Version()},
	}).Set(1)
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "chirograph_memory_reserved_bytes",
		Help: "Memory that requests in flight and busy workers have reserved.",
	}, func() float64 { return float64(svc.ReservedBytes()) })
	if droppedLogLines != nil {
		with.NewCounterFunc(prometheus.CounterOpts{
			Name: "chirograph_log_lines_dropped_total",
			Help: "Log lines that were lost because their reader had stalled or gone.",
		}, func() float64 { return float64(droppedLogLines()) })
	}
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "chirograph_http_requests_total",
			Help: "Requests answered.",
		}, []string{"route", "status"}),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "chirograph_http_request_duration_seconds",
			Help:    "Time from a request's headers to the end of its reply.",
			Buckets: []float64{.0001, .0005, .001, .005, .01, .05, .1, .5, 1, 5, 15, 60},
		}, []string{"route"}),
		inFlight: with.NewGauge(prometheus.GaugeOpts{
			Name: "chirograph_http_requests_in_flight",
			Help: "Requests being served.",
		}),
	}
}

func (m *metrics) observe(route string, status int, elapsed time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.duration.WithLabelValues(route).Observe(elapsed.Seconds())
}
