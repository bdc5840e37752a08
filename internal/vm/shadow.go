package vm

import "github.com/sojourner-mc/sojourner/internal/hash"

// Shadow is a map that is kept in Go and yet is part of the state: it is undone on backtracking, and
// tells states apart. The zero value of V stands for no entry.
type Shadow[K, V comparable] struct {
	m       *Machine
	entries map[K]V
	sum     func(K, V) hash.Sum
}

// NewShadow returns an empty one. sum must depend on content alone, never on addresses.
func NewShadow[K, V comparable](m *Machine, sum func(K, V) hash.Sum) *Shadow[K, V] {
	return &Shadow[K, V]{m, map[K]V{}, sum}
}

// Entries is for reading only.
func (s *Shadow[K, V]) Entries() map[K]V { return s.entries }

// Get reads an entry.
func (s *Shadow[K, V]) Get(key K) V { return s.entries[key] }

// Set changes an entry.
func (s *Shadow[K, V]) Set(key K, value V) {
	if old := s.entries[key]; old != value {
		s.put(key, value)
		s.m.Change(s.sumOf(key, value).Minus(s.sumOf(key, old)), func() { s.put(key, old) })
	}
}

func (s *Shadow[K, V]) put(key K, value V) {
	var none V
	if value == none {
		delete(s.entries, key)
	} else {
		s.entries[key] = value
	}
}

func (s *Shadow[K, V]) sumOf(key K, value V) hash.Sum {
	var none V
	if value == none {
		return hash.Sum{}
	}
	return s.sum(key, value)
}

// Assign changes a variable until the search backtracks. It does not tell states apart.
func Assign[T any](m *Machine, variable *T, value T) {
	old := *variable
	*variable = value
	m.Change(hash.Sum{}, func() { *variable = old })
}
