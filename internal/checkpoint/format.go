package checkpoint

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/sojourner-mc/sojourner/internal/engine"
)

const (
	manifestName = "checkpoint"
	format       = "sojourner-checkpoint"
	version      = 1
)

// header is the manifest's first line, in JSON. Sum is the XXH3 of the rest, which is a manifest in Go's gob encoding.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Sum     string `json:"sum"`
}

type manifest struct {
	Binding Binding
	// Read has a stamp of each real file that the program has looked for, and Environment one of the variables if it has read them.
	Read        map[string]string
	Environment string
	Search      engine.Checkpoint
}

// Binding is what makes two commands the same search.
type Binding struct {
	Program, JDK, Build string
	Args                []string
	// Options has each that is not at its default.
	Options map[string]string
}

func sumOf(body []byte) string { return fmt.Sprintf("%016x", xxh3.Hash(body)) }

func (m *manifest) encode() ([]byte, error) {
	var body bytes.Buffer
	err := gob.NewEncoder(&body).Encode(m)
	line, _ := json.Marshal(header{format, version, sumOf(body.Bytes())}) // strings and numbers always can be
	return append(append(line, '\n'), body.Bytes()...), err
}

var errNewer = errors.New("it was written by a newer Sojourner")

func decode(data []byte) (*manifest, error) {
	var h header
	line, body, _ := bytes.Cut(data, []byte("\n"))
	switch {
	case json.Unmarshal(line, &h) != nil || h.Format != format || h.Version < 1:
		return nil, errors.New("its first line is not that of a checkpoint")
	case h.Version > version:
		return nil, fmt.Errorf("%w, in format version %d", errNewer, h.Version)
	case h.Sum != sumOf(body):
		return nil, errors.New("it does not match its checksum")
	}
	m := &manifest{}
	return m, gob.NewDecoder(bytes.NewReader(body)).Decode(m)
}
