package verifyapi

import (
	"github.com/sojourner-mc/sojourner/internal/hash"
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// settings are the keys as the present execution sees them. What a program sets is part of the state.
type settings struct {
	host *host.Host
	set  map[string]string
	// cell stands for them in the declarations of steps.
	cell vm.Ref
}

type settingsKey struct{}

func settingsOf(m *vm.Machine) *settings {
	s, known := m.Extensions[settingsKey{}].(*settings)
	if !known {
		s = &settings{host: host.Of(m), set: map[string]string{}, cell: m.Cell(hash.Name("settings"))}
		m.Extensions[settingsKey{}] = s
	}
	return s
}

func (s *settings) get(key string) string {
	if value, set := s.set[key]; set {
		return value
	}
	return s.host.Settings[key]
}

func registerSettings(t *vm.Treatment) {
	t.Native("get", searchOnly(getSetting)).Native("set", searchOnly(setSetting))
}

func getSetting(c *vm.Call) {
	s, key := settingsOf(c.Machine), c.Text(0)
	if c.Touch(s.cell, vm.CellValue, false); c.Step() && s.get(key) != "" {
		c.ReturnString(s.get(key))
	}
}

func setSetting(c *vm.Call) {
	s, key, value := settingsOf(c.Machine), c.Text(0), c.String(c.Ref(1))
	old, wasSet := s.set[key]
	if value != s.get(key) && s.host.Steers != nil && s.host.Steers(key) {
		c.Unsupported("setting " + key + " once the search has begun")
	}
	if c.Touch(s.cell, vm.CellValue, true); c.Step() {
		sum := func(value string) hash.Sum { return hash.Pair(hash.Name(key), hash.Name(value)) }
		c.Change(sum(value).Minus(sum(s.get(key))), func() {
			if delete(s.set, key); wasSet {
				s.set[key] = old
			}
		})
		s.set[key] = value
	}
}
