package deepdiff

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// users writes n records, a few of which depend on the version.
func users(n, version int, shuffle *rand.Rand) string {
	object := func(members ...string) string {
		if shuffle != nil {
			shuffle.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	return arrayOf(n, func(i int) string {
		visits := i
		if i%(n/3) == 1 {
			visits += version
		}
		return object(fmt.Sprintf(`"id":%d`, 7_000_000+i), fmt.Sprintf(`"name":"Customer number %d"`, i), fmt.Sprintf(`"email":"customer%d@example.com"`, i),
			`"active":true`, fmt.Sprintf(`"balance":%d.25`, i*37), fmt.Sprintf(`"visits":%d`, visits), `"createdAt":"2026-03-01T10:00:00Z"`, `"tags":["new","trial"]`,
			`"address":`+object(`"street":"12 Harbour Road"`, `"city":"Zürich"`, `"postcode":"8001"`, `"floor":null`))
	})
}

func benchmarkBody(b *testing.B, text string) {
	body := []byte(text)
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := CompareBody(b.Context(), body, Limits{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCompare shows what skipping equal bytes gains (1MB against shuffled), and what options cost.
func BenchmarkCompare(b *testing.B) {
	old, changed, shuffled := users(2000, 0, nil), users(2000, 1, nil), users(2000, 1, rand.New(rand.NewPCG(1, 1)))
	for _, c := range [][2]string{
		{"4KB", request(users(8, 0, nil), users(8, 1, nil), "", "")},
		{"1MB", request(old, changed, "", "")},
		{"1MB-options", request(old, changed, "", `{"ignore":["$..updatedAt"],"rules":[{"tolerance":0.01}]}`)},
		{"1MB-control", request(old, changed, users(2000, 2, nil), "")},
		{"1MB-keyed", request(old, changed, "", `{"rules":[{"path":"$","key":["id"]}]}`)},
		{"1MB-shuffled", request(old, shuffled, "", "")},
	} {
		b.Run(c[0], func(b *testing.B) { benchmarkBody(b, c[1]) })
	}
}

// BenchmarkGrowth runs the hard shapes at two sizes. Their speeds should be alike.
func BenchmarkGrowth(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(growthCases)) {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmarkBody(b, growthCases[name].body(n)) })
		}
	}
}

func BenchmarkBatch(b *testing.B) {
	withControl, without, _ := traffic(1, 3000)
	for _, c := range []struct {
		name, options string
		lines         []byte
	}{
		{"control", "", withControl},
		{"suggested", marshal(mustBatch(b, withControl, "").SuggestedOptions), without},
		{"ids as keys", "", idsAsKeys(50_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.lines)))
			for b.Loop() {
				mustBatch(b, c.lines, c.options)
			}
		})
	}
}
