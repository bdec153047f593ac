//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
)

// Every input comes from fixed seeds, so that each run measures the same bytes.

var vocabulary = strings.Fields(`supplier customer deliver inspect repair insure goods services premises records notice invoice
	written reasonable promptly annual material prior consent under within during against each any all the the the of of and to`)

func words(random *rand.Rand, count int) string {
	chosen := make([]string, count)
	for i := range chosen {
		chosen[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(chosen, " ")
}

// orderSize is about how many bytes one order takes.
const orderSize = 500

// orderWriter writes the JSON of a shop's orders.
type orderWriter struct {
	// shuffler, if set, shuffles every object's keys.
	shuffler *rand.Rand
}

func (w orderWriter) object(members ...string) string {
	if w.shuffler != nil {
		w.shuffler.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return "{" + strings.Join(members, ",") + "}"
}

// order writes the order with this id. A changed one differs in one value.
func (w orderWriter) order(id int, changed bool) string {
	random := rand.New(rand.NewPCG(1, uint64(id)))
	price := func() float64 { return float64(random.IntN(50000)) / 100 }
	item := func() string {
		return w.object(fmt.Sprintf(`"sku":"SKU-%05d"`, random.IntN(1e5)), fmt.Sprintf(`"title":%q`, words(random, 2)),
			fmt.Sprintf(`"quantity":%d`, 1+random.IntN(9)), fmt.Sprintf(`"price":%g`, price()))
	}
	total := price()
	if changed {
		total++
	}
	return w.object(
		fmt.Sprintf(`"id":%d`, id),
		fmt.Sprintf(`"reference":"%016x"`, random.Uint64()),
		fmt.Sprintf(`"createdAt":"2025-%02d-%02dT09:%02d:00Z"`, 1+random.IntN(12), 1+random.IntN(28), random.IntN(60)),
		`"customer":`+w.object(`"name":"Zoë Müller"`, fmt.Sprintf(`"email":"user%d@example.com"`, random.IntN(1e6)),
			`"address":`+w.object(fmt.Sprintf(`"street":"%d Mill Lane\nFlat 2"`, random.IntN(200)), `"city":"Leeds"`, `"country":"GB"`)),
		`"items":[`+item()+","+item()+"]",
		fmt.Sprintf(`"total":%.2f`, total),
		fmt.Sprintf(`"paid":%t`, random.IntN(4) > 0),
		`"coupon":null`,
		`"tags":["web","priority"]`,
		fmt.Sprintf(`"note":%q`, words(random, 4)),
	)
}

func (w orderWriter) page(orders int, changed ...int) string {
	list := make([]string, orders)
	for id := range list {
		list[id] = w.order(id, slices.Contains(changed, id))
	}
	return w.object(`"status":"ok"`, `"orders":[`+strings.Join(list, ",")+"]", fmt.Sprintf(`"count":%d`, orders))
}

const changedValues = 3

// outputsBody returns a request of about size bytes, whose sides differ in changedValues places.
func outputsBody(size int, shuffled bool) []byte {
	var old, fresh orderWriter
	if shuffled {
		fresh.shuffler = rand.New(rand.NewPCG(2, 0))
	}
	orders := size / 2 / orderSize
	return fmt.Appendf(nil, `{"oldOutput":%s,"newOutput":%s}`, old.page(orders), fresh.page(orders, 0, orders/2, orders-1))
}

// One pair in this many of a batch has a real difference.
const mismatchEvery = 50

// writeBatch writes recorded traffic with control outputs, in which every request id is noise. Its lines take turns among so many groups, if any.
func writeBatch(name string, pairs, groups int) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	random := rand.New(rand.NewPCG(3, 0))
	reply := func(order string) string {
		return fmt.Sprintf(`{"requestId":"%016x","order":%s}`, random.Uint64(), order)
	}
	for id := range pairs {
		old := orderWriter{}.order(id, false)
		fresh := old
		if id%mismatchEvery == 0 {
			fresh = orderWriter{}.order(id, true)
		}
		group := ""
		if groups > 0 {
			group = fmt.Sprintf(`"group":"GET /shops/s%d/orders",`, id%groups)
		}
		fmt.Fprintf(out, `{"id":%d,%s"oldOutput":%s,"newOutput":%s,"controlOutput":%s}`+"\n", id, group, reply(old), reply(fresh), reply(old))
	}
	return errors.Join(out.Flush(), file.Close())
}

// contracts returns a Markdown contract, and a copy with one amount changed in every clause.
func contracts(clauses int) (base, candidate []byte) {
	random := rand.New(rand.NewPCG(4, 0))
	for n := 1; n <= clauses; n++ {
		before := fmt.Sprintf("## %d. Terms for %s\n\nThe %s for GBP ", n, words(random, 3), words(random, 40))
		after := fmt.Sprintf(" %s.\n\nThe %s.\n\n", words(random, 20), words(random, 40))
		amount := 100 + random.IntN(800)
		base = fmt.Append(base, before, amount, after)
		candidate = fmt.Append(candidate, before, amount+1, after)
	}
	return base, candidate
}
