// Shop is a small service in two versions, for trying a shadow run: see docs/shadow-runs.md.
// Both answer with noise. The new one also has three bugs, unless it is run with -fixed.
package main

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	random "math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

func main() {
	oldAddress := flag.String("old", "127.0.0.1:8001", "where the old version listens")
	newAddress := flag.String("new", "127.0.0.1:8002", "where the new version listens")
	fixed := flag.Bool("fixed", false, "leave out the new version's bugs")
	flag.Parse()
	log.Printf("old: http://%s, new: http://%s", *oldAddress, *newAddress)
	go func() { log.Fatal(http.ListenAndServe(*oldAddress, shop{}.routes())) }()
	log.Fatal(http.ListenAndServe(*newAddress, shop{buggy: !*fixed}.routes()))
}

type shop struct{ buggy bool }

func (s shop) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders/{id}", s.order)
	mux.HandleFunc("GET /quotes/{id}", s.quote)
	return mux
}

type item struct {
	SKU   string `json:"sku"`
	Count int    `json:"count"`
}

// order has a steady id, and its items in any order.
func (s shop) order(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil || id > 100 {
		status := http.StatusNotFound
		if s.buggy {
			status = http.StatusOK
		}
		reply(w, status, map[string]string{"error": "no such order"})
		return
	}
	var items []item
	for _, n := range random.Perm(6) {
		items = append(items, item{fmt.Sprintf("S%d", id+n), 1 + n%3})
	}
	cents := 1999 * id
	if s.buggy && id%5 == 0 {
		cents--
	}
	reply(w, http.StatusOK, struct {
		ID    int     `json:"id"`
		Items []item  `json:"items"`
		Total float64 `json:"total"`
	}{id, items, float64(cents) / 100})
}

// quote has a new id and time with each call.
func (s shop) quote(w http.ResponseWriter, r *http.Request) {
	time.Sleep(2 * time.Millisecond) // working out the price
	issued := time.Now().UnixMilli()
	if s.buggy {
		issued /= 1000
	}
	reply(w, http.StatusOK, struct {
		ID      string `json:"id"`
		Product string `json:"product"`
		Issued  int64  `json:"issued"`
	}{rand.Text(), r.PathValue("id"), issued})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Request-Id", rand.Text())
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the caller has gone
}
