package trace

import "slices"

// Abridge picks at most limit steps, and returns their indices in order: a tenth from the start,
// the key steps up to a half, and the rest from the end.
func Abridge(steps []Step, limit int) []int {
	var chosen []int
	taken := make([]bool, len(steps))
	take := func(upTo int, wanted func(int) bool) {
		for i := len(steps) - 1; i >= 0 && len(chosen) < upTo; i-- {
			if !taken[i] && wanted(i) {
				taken[i], chosen = true, append(chosen, i)
			}
		}
	}
	take(limit, func(i int) bool { return i < limit/10 })
	take(limit/2, func(i int) bool { return steps[i].Key })
	take(limit, func(int) bool { return true })
	slices.Sort(chosen)
	return chosen
}
