package vm

import "github.com/sojourner-mc/sojourner/internal/hash"

// exactFingerprint numbers the whole state, given the heap's number. Its parts have been numbered
// already, so what is stored for each state is a few words.
func (m *Machine) exactFingerprint(heap hash.Sum) hash.Sum {
	if m.state.extra != (hash.Sum{}) {
		m.Assume("Files, and classes that the program defined, were compared by their fingerprints.")
	}
	parts := m.words[:0]
	parts = append(parts, heap.Hi, m.state.extra.Lo, m.state.extra.Hi, m.state.printed.Hi)
	if m.observed&Clock != 0 {
		parts = append(parts, uint64(m.state.clock))
	}
	if last := m.state.last; last != nil {
		parts = append(parts, last.Name(), uint64(m.state.preemptions))
	}
	for _, t := range m.holders() {
		parts = append(parts, t.hash.Hi)
	}
	m.words = parts
	return m.Heap.Pool.Words(parts)
}

// NamesAreDistinct reports whether the 64-bit names that exact storage writes for objects, classes
// and places in the code each stand for one thing.
func (m *Machine) NamesAreDistinct() bool {
	var sites []uint64
	for _, s := range m.sites[1:] {
		sites = append(sites, s.key)
	}
	return m.Heap.NamesAreDistinct() && hash.Distinct(sites)
}
