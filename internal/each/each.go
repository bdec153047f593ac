// Package each has the few operations on lists that package slices lacks, and one on jobs.
package each

import "slices"

// Filter returns the items to keep, in a new slice.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Map returns what each item changes into. The result is never nil, so that JSON shows it as [].
func Map[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// PairEqual joins the items of two lists that have the same key, in their order.
func PairEqual[T any, K comparable](left, right []T, leftKey, rightKey func(T) K, join func(T, T)) {
	waiting := map[K][]T{}
	for _, item := range right {
		key := rightKey(item)
		waiting[key] = append(waiting[key], item)
	}
	for _, item := range left {
		key := leftKey(item)
		if queue := waiting[key]; len(queue) > 0 {
			join(item, queue[0])
			waiting[key] = queue[1:]
		}
	}
}
