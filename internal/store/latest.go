package store

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/trace"
)

// deed is what Filter.Latest compares of two events on one object.
type deed struct {
	kind  trace.Kind
	value string
}

// latestEvents lists, for SQL, the IDs that Filter.Latest keeps. It goes through the trace backwards and
// asks for few columns, since those are what a row costs. What is wrong with a row shows when it is read whole.
func (f *File) latestEvents(s Summary, names *trace.Trace, filter trace.Filter) (string, error) {
	// later holds, by object and then by thread, the deeds that have been met. It is nil for an unwanted object.
	later := make([]map[int64][]deed, len(names.Objects)+1)
	exists := func(object int64) bool { return object >= 0 && object < int64(len(later)) }
	wanted := "SELECT 0 UNION SELECT id FROM objects WHERE trace = %d"
	if filter.Awaited {
		wanted = "SELECT 0 UNION SELECT object FROM events WHERE trace = %d AND kind = 'stuck'"
	}
	err := f.each(fmt.Sprintf(wanted, s.Number), func(r *row) {
		if object := r.take().Int(); exists(object) {
			later[object] = map[int64][]deed{}
		}
	})
	if err != nil {
		return "", err
	}
	ids, id := []byte{'0'}, int64(s.Events)
	rows := fmt.Sprint("trace = ", s.Number)
	if s.Number == 1 {
		rows = "trace <= 1" // SQLite then need not test each row for the trace's start
	}
	err = f.each("SELECT object, kind, thread, value FROM events WHERE "+rows+" ORDER BY trace DESC, id DESC", func(r *row) {
		if object := r.take().Int(); !exists(object) || later[object] != nil && isLatest(r, later[object], filter) {
			ids = strconv.AppendInt(append(ids, ','), id, 10)
		}
		id--
	})
	if err == nil && id != 0 {
		err = fmt.Errorf("it has %d of its %d events", int64(s.Events)-id, s.Events)
	}
	return string(ids), err
}

// isLatest takes the rest of a row, and adds its deed to the later ones on its object if it is wanted and new.
func isLatest(r *row, later map[int64][]deed, filter trace.Filter) bool {
	const mostDeeds = 16 // of one thread on one object; beyond that, looking costs more than reading
	kind := trace.KindNamed(string(r.take().Bytes()))
	if !filter.Wants(kind) {
		return false
	}
	thread, value := r.take().Int(), r.take().Bytes()
	deeds := later[thread]
	if slices.ContainsFunc(deeds, func(d deed) bool { return d.kind == kind && d.value == string(value) }) {
		return false
	}
	if kind != trace.Stuck && len(deeds) < mostDeeds {
		later[thread] = append(deeds, deed{kind, string(value)})
	}
	if kind == trace.Wait || kind == trace.Stuck {
		for other := range later {
			later[other] = slices.DeleteFunc(later[other], func(d deed) bool { return kind == trace.Stuck || d.kind == trace.Notify || d.kind == trace.NotifyAll })
		}
	}
	return true
}
