package cli

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestTableAlignsAndEscapes(t *testing.T) {
	var out strings.Builder
	table := newTable(&out)
	err := errors.Join(
		table.Columns([]string{"id", "name", "at"}),
		table.Row([]any{json.Number("7"), "線程", nil}),
		table.Row([]any{json.Number("120"), "a\n\x1b", "A.java:3"}),
		table.flush(),
	)
	const want = `id   name       at
---  ---------  --------
  7  線程
120  a\n\u001b  A.java:3
`
	if err != nil || out.String() != want {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestTableHoldsBackFewRows(t *testing.T) {
	var out strings.Builder
	table := newTable(&out)
	err := table.Columns([]string{"n"})
	for range 3 * maxHeldRows {
		err = errors.Join(err, table.Row([]any{"x"}))
	}
	if printed := strings.Count(out.String(), "x"); err != nil || printed < 2*maxHeldRows || strings.Count(out.String(), "-") != 1 {
		t.Errorf("%d rows are printed: %v", printed, err)
	}
}
